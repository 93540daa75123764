"""What the study's steps are told. It is apart from the config, so that a new key there retrains nothing."""

from typing import Annotated, Any

from pydantic import WrapSerializer

from llm_decay.arithmetic.run.hyperparameters import Hyperparameters, Splits, Task
from llm_decay.core.settings import FOR_RECIPE, Settings


def _without_checkpoints(value: Any, dump: Any, info: Any) -> Any:
    """`no_effect`, for a key of a dataclass or an arm, which cannot carry that mark."""
    return dump(value) | ({"checkpoint_seconds": 120.0} if info.context == FOR_RECIPE else {})


CHECKPOINTS_HAVE_NO_EFFECT = WrapSerializer(_without_checkpoints)


class Draw(Settings):
    task: Task
    data: Splits


class Run(Settings):
    recipe: Annotated[Hyperparameters, CHECKPOINTS_HAVE_NO_EFFECT]
