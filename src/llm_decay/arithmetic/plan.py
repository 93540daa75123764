"""The jobs of the arithmetic study."""

from dataclasses import replace
from pathlib import Path

from llm_decay.arithmetic.figures.figure_list import figures_of
from llm_decay.arithmetic.run.files import steps_in, tables_in
from llm_decay.arithmetic.run.hyperparameters import Hyperparameters
from llm_decay.arithmetic.run.settings import Draw, Run
from llm_decay.arithmetic.settings import Arithmetic, Questions
from llm_decay.core.config import BaseConfig
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import RECEIPT
from llm_decay.core.jobs import Job
from llm_decay.core.planner import Planner

_STATE = "state.pt"


def figures(config: BaseConfig) -> list[str]:
    runs = list(_runs(config.arithmetic))
    optional = {
        "mutual_information": any(hparams.data.information and hparams.task.name == "addition" for hparams in runs),
        "word_problems": config.arithmetic.gsm.models,
    }
    trained = figures_of((hparams.group, hparams.task.name) for hparams in runs)
    return [*trained, *(name for name, wanted in optional.items() if wanted)]


def parts(planner: Planner) -> list[Job]:
    study: Arithmetic = planner.config.arithmetic
    trained = [_trained(planner, hparams, by_hand) for hparams, by_hand in _runs(study).items()]
    return [*trained, *(_answered(planner, model) for model in study.gsm.models)]


def _runs(study: Arithmetic) -> dict[Hyperparameters, Path | None]:
    """Each run, with its folder if it was trained by hand. Then only those that were begun count."""
    if study.by_hand is None:
        return dict.fromkeys(study.runs())
    begun: dict[Hyperparameters, Path | None] = {
        hparams: folder
        for hparams in study.runs()
        if ((folder := Path(study.by_hand, hparams.name)) / _STATE).is_file() or (folder / RECEIPT).is_file()
    }
    if not begun:
        raise UserError(f"{study.by_hand} holds no run of this scale's arms and seeds. Correct arithmetic.by_hand.")
    return begun


def _trained(planner: Planner, hparams: Hyperparameters, by_hand: Path | None) -> Job:
    """Arms that are taught the same text share one job for their examples."""
    draw = Draw(task=replace(hparams.task, masked=None), data=hparams.data)
    examples, run = planner.job("examples", hparams.task.name, draw), Run(recipe=hparams)
    if hparams.pretrained:
        return planner.job(
            "tune", hparams.name, run, gpus=1, examples=examples, weights=planner.source(hparams.pretrained)
        )
    if by_hand and not (by_hand / _STATE).is_file():
        job = planner.job(
            "accept", hparams.name, run, examples=examples, made=by_hand / RECEIPT, tables=tables_in(by_hand)
        )
    else:
        job = planner.job("train", hparams.name, run, gpus=1, examples=examples, state=by_hand and by_hand / _STATE)
    return replace(job, ours=("state", "made", "tables"))


def unplanned(config: BaseConfig) -> list[str]:
    """The runs by hand that are not begun, or whose tables end early."""
    study: Arithmetic = config.arithmetic
    begun = _runs(study)
    return [
        f"the rest of {hparams.name}" if hparams in begun else hparams.name
        for hparams in study.runs()
        if hparams not in begun or ((folder := begun[hparams]) and steps_in(folder) < hparams.training.steps)
    ]


def part_of(job: Job) -> str:
    if job.inputs.get("state") or job.inputs.get("made"):
        return str(job.name)
    return f"seed {job.settings.recipe.seed}" if isinstance(job.settings, Run) else f"word problems, {job.name}"


def _answered(planner: Planner, model: str) -> Job:
    gsm = planner.config.arithmetic.gsm
    shared = gsm.model_dump(include={"first", "clauses", "budget"})
    settings = Questions(name=model, model=planner.config.models[model], seed=0, **shared, **dict(gsm.asking(model)))
    problems = planner.source(gsm.problems)
    replies = planner.generation("ask", model, settings, problems=problems)
    return planner.job("mark", model, None, problems=problems, replies=replies)
