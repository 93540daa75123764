"""Drawing a task's examples, as a step of the workflow."""

from llm_decay.arithmetic.prepare.datasets import draw_sets, save_sets
from llm_decay.arithmetic.run.settings import Draw
from llm_decay.core.step import Step

EXAMPLES = "examples.npz"


def draw_examples(settings: Draw, step: Step) -> None:
    """Write examples.npz: the training set and every test set, as tokens."""
    sets = draw_sets(settings.task, settings.data)
    save_sets(sets, step.out / EXAMPLES)
    step.facts["examples"] = {name: len(examples) for name, examples in sets.items()}
