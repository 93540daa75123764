"""The jobs of the arithmetic study."""

from dataclasses import replace
from pathlib import Path

from llm_decay.arithmetic.figure_list import figures_of
from llm_decay.arithmetic.recipe import Recipe
from llm_decay.arithmetic.settings import Arithmetic, Questions
from llm_decay.arithmetic.step_settings import Draw, Run
from llm_decay.errors import UserError
from llm_decay.workflow.config import Config
from llm_decay.workflow.jobs import Job
from llm_decay.workflow.planner import Planner


def figures(config: Config) -> list[str]:
    recipes = list(_runs(config.arithmetic))
    optional = {
        "mutual_information": any(recipe.data.information and recipe.task.name == "addition" for recipe in recipes),
        "word_problems": config.arithmetic.gsm.models,
    }
    trained = figures_of((recipe.group, recipe.task.name) for recipe in recipes)
    return [*trained, *(name for name, wanted in optional.items() if wanted)]


def parts(planner: Planner) -> list[Job]:
    study = planner.config.arithmetic
    trained = [_trained(planner, recipe, state) for recipe, state in _runs(study).items()]
    return [*trained, *(_answered(planner, model) for model in study.gsm.models)]


def _runs(study: Arithmetic) -> dict[Recipe, Path | None]:
    """Each run, with its state if it was trained by hand. Then only those that were begun count."""
    if study.by_hand is None:
        return dict.fromkeys(study.recipes())
    states = {recipe: Path(study.by_hand, recipe.name, "state.pt") for recipe in study.recipes()}
    if not any(state.is_file() for state in states.values()):
        raise UserError(f"{study.by_hand} holds no run of this scale's arms and seeds. Correct arithmetic.by_hand.")
    return {recipe: state for recipe, state in states.items() if state.is_file()}


def _trained(planner: Planner, recipe: Recipe, state: Path | None) -> Job:
    """Arms that are taught the same text share one job for their examples."""
    draw = Draw(task=replace(recipe.task, masked=None), data=recipe.data)
    examples, run = planner.job("examples", recipe.task.name, draw), Run(recipe=recipe)
    if recipe.pretrained:
        return planner.job(
            "tune", recipe.name, run, gpus=1, examples=examples, weights=planner.source(recipe.pretrained)
        )
    return planner.job("train", recipe.name, run, gpus=1, examples=examples, state=state)


def _answered(planner: Planner, model: str) -> Job:
    gsm = planner.config.arithmetic.gsm
    shared = gsm.model_dump(include={"first", "clauses", "budget"})
    settings = Questions(name=model, model=planner.config.models[model], seed=0, **shared, **dict(gsm.asking(model)))
    problems = planner.source(gsm.problems)
    replies = planner.generation("ask", model, settings, problems=problems)
    return planner.job("mark", model, None, problems=problems, replies=replies)
