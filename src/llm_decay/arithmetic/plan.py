"""The jobs of the arithmetic study."""

from dataclasses import replace
from pathlib import Path

from llm_decay.arithmetic.recipe import Recipe
from llm_decay.arithmetic.step_settings import Draw, Run
from llm_decay.errors import UserError
from llm_decay.workflow.config import Config
from llm_decay.workflow.jobs import Job
from llm_decay.workflow.planner import Planner


def figures(config: Config) -> list[str]:
    return ["digits"]


def parts(planner: Planner) -> list[Job]:
    study = planner.config.arithmetic
    if study.by_hand is None:
        return [_trained(planner, recipe) for recipe in study.recipes()]
    states = [(recipe, Path(study.by_hand, recipe.name, "state.pt")) for recipe in study.recipes()]
    if not (found := [_trained(planner, recipe, state) for recipe, state in states if state.is_file()]):
        raise UserError(f"{study.by_hand} holds no run of this scale's arms and seeds. Correct arithmetic.by_hand.")
    return found


def _trained(planner: Planner, recipe: Recipe, state: Path | None = None) -> Job:
    """Arms that are taught the same text share one job for their examples."""
    draw = Draw(task=replace(recipe.task, masked=None), data=recipe.data)
    examples, run = planner.job("examples", recipe.task.name, draw), Run(recipe=recipe)
    if recipe.pretrained:
        return planner.job(
            "tune", recipe.name, run, gpus=1, examples=examples, weights=planner.source(recipe.pretrained)
        )
    return planner.job("train", recipe.name, run, gpus=1, examples=examples, state=state)
