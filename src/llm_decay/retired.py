"""What the release ffb9a06 offered, and nothing here uses. moved.toml leads to it."""

from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, Literal

from llm_decay.core.files import replace_file
from llm_decay.studies import PROFILE_TESTS, STUDIES
from llm_decay.workflow.needs import cost_of

Study = Literal["brainrot", "telephone", "delegate", "arithmetic", "compounding"]
ALL_STUDIES = tuple(STUDIES)
BUILDS_ON = tuple(study.name for study in STUDIES["compounding"].builds_on)
TESTS = {study: test.name for study, test in PROFILE_TESTS.items()}


@dataclass(frozen=True)
class Tokens:
    read: float = 0
    written: float = 0
    trained: float = 0


def tokens_of(job: Any, config: Any, sizes: Any) -> Tokens:
    return Tokens(*astuple(cost_of(job, config, sizes))[1:4])


def move_into_place(file: Path, target: Path) -> None:
    replace_file(file, target)
    file.unlink()
