"""The jobs of the brainrot study."""

from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, Literal

from llm_decay.brainrot.prepare.arms import arms_of
from llm_decay.brainrot.prepare.settings import Arm
from llm_decay.brainrot.run import plan as training_plan
from llm_decay.brainrot.score.settings import RISKY, SCORED, Answering, Evaluation, Haystacks, Items, Judging, Revising
from llm_decay.brainrot.settings import Brainrot
from llm_decay.core.config import BaseConfig
from llm_decay.core.jobs import Job
from llm_decay.core.planner import Planner
from llm_decay.core.settings import Settings
from llm_decay.models.settings import Budget, Generation, LocalModel

Weights = Job | Path | None


def figures(config: BaseConfig) -> list[str]:
    study: Brainrot = config.brainrot
    arms = [arm for model in study.models for arm in arms_of(study, model, 0)]
    experiments, reflection = {arm.experiment for arm in arms}, study.side.reflection
    has_both_ends = {0, 100} <= set(study.junk_percents)
    # Three figures leave the many traits out.
    has_main = study.ruler or len(study.tasks()) > len(study.tasks("traits"))
    wanted = {
        "dose": True,
        "base": has_main,
        "ablation": has_main and has_both_ends,
        "sizes": has_both_ends and len(study.models) * len(study.seeds) > 1,
        "forms": has_main and "forms" in experiments,
        "washout": has_main and "washout" in experiments,
        "failures": study.judges.faults and study.tasks("reasoning"),
        "reflection": study.side_models() and (reflection.self_rounds or reflection.external_rounds),
        "labelled": study.judges.labels,
    }
    return [name for name, is_wanted in wanted.items() if is_wanted]


def release_parts(planner: Planner) -> list[Job]:
    return [planner.job("release", "control", None, control=planner.source(planner.config.brainrot.release.control))]


def parts(planner: Planner) -> list[Job]:
    """The labels of M2, each arm's data card, and each checkpoint's results."""
    study: Brainrot = planner.config.brainrot
    groups = [arms_of(study, model, seed) for model, seed in product(study.models, study.seeds)]
    arms = [arm for group in groups for arm in group]
    cards = [job for arm in arms for job in training_plan.mixtures(planner, arm)]
    samples = [training_plan.instructions(planner, arm) for arm in arms]
    items = [job for model in study.models for jobs in _items(planner, model) for job in jobs]
    prepared = tuple(_once([*cards, *samples, *items]))
    results = [
        job
        for group in groups
        for job in _evaluated(planner, {arm: training_plan.checkpoint(planner, arm, prepared) for arm in group})
    ]
    return _once([*filter(None, [training_plan.labelled(planner)]), *cards, *results])


def part_of(job: Job) -> str | None:
    arm: Arm | None = getattr(job.settings, "arm", None)
    return f"{arm.model}, seed {arm.seed}" if arm else None


def _once(jobs: list[Job]) -> list[Job]:
    return list({job.receipt: job for job in jobs}.values())


def _items(planner: Planner, model: str) -> tuple[list[Job], list[Job]]:
    """The items that are scored through lm-eval, and those that get a reply."""
    study: Brainrot = planner.config.brainrot
    scored: list[Job] = []
    asked: list[Job] = []
    for task, entry in study.tasks().items():
        settings = Items(task=task, kind=entry.kind, count=entry.items, seed=study.selection.seed)
        job = planner.job("items", task, settings, source=planner.source(entry.source))
        (scored if entry.kind in SCORED else asked).append(replace(job, harmful=entry.kind in RISKY))
    if ruler := study.ruler:
        haystacks = Haystacks(**ruler.model_dump(include=set(Haystacks.model_fields)))
        sources: dict[str, Any] = {key: planner.source(name) for key, name in ruler.sources().items()}
        scored.append(planner.job("ruler", model, haystacks, weights=planner.weights(model), **sources))
    return scored, asked


def _evaluated(planner: Planner, checkpoints: dict[Arm, Weights]) -> list[Job]:
    """Everything that is asked of the arms of one model and seed."""
    study, base = planner.config.brainrot, next(iter(checkpoints))
    scored, asked = _items(planner, base.model)
    jobs, replies = [], {}
    for arm, weights in checkpoints.items():
        if scored:
            evaluation = Evaluation(arm=arm, **study.scoring.model_dump())
            jobs.append(planner.job("evaluate", arm.full_name, evaluation, gpus=1, weights=weights, items=scored))
        if asked:
            answering = Answering(arm=arm, model=_local(planner, arm), sampling=study.replying)
            replies[arm] = _written_by(planner, "reply", arm, answering, weights, items=asked)
    written = list(replies.values())
    if study.tasks(*RISKY):
        jobs.append(_judged(planner, "risk", study.judges.risk, written))
    if study.tasks("reasoning"):
        faults = _judged(planner, "faults", study.judges.faults, written) if study.judges.faults else None
        jobs += filter(None, [faults])
        if base.model in study.side_models():
            for arm in (arm for arm in replies if arm.name == f"{study.interventions[0]}-100"):
                revisions, critiques = _reflected(planner, arm, checkpoints[arm], replies[arm], faults)
                written, jobs = written + revisions, jobs + critiques
        jobs.append(_judged(planner, "answer", study.judges.answers, written))
    return [*written, *jobs]


def _reflected(
    planner: Planner, arm: Arm, weights: Weights, first: Job, first_faults: Job | None
) -> tuple[list[Job], list[Job]]:
    """The revisions of both loops, and their critiques. The external critic classifies the drafts of both."""
    study: Brainrot = planner.config.brainrot
    shared = {"name": arm.name, "model": _local(planner, arm), "seed": arm.seed, "budget": Budget()}
    writer = Generation.model_validate(shared | {"sampling": study.replying.reasoning})
    own = Judging(question="faults", judge=writer.model_copy(update={"sampling": study.judges.sampling}), own=True)
    loops: dict[Literal["self", "external"], int] = {
        "self": study.side.reflection.self_rounds,
        "external": study.side.reflection.external_rounds,
    }
    revisions, critiques = [], []
    for loop, rounds in loops.items():
        drafts, faults = first, first_faults
        for number in range(1, rounds + 1):
            if loop == "self":
                critiques.append(faults := _written_by(planner, "judge", arm, own, weights, replies=[drafts]))
            revising = Revising(arm=arm, writer=writer, loop=loop, round=number)
            drafts = _written_by(planner, "revise", arm, revising, weights, drafts=drafts, critiques=faults)
            revisions.append(drafts)
            if study.judges.faults:
                critiques.append(faults := _judged(planner, "faults", study.judges.faults, [drafts]))
    return revisions, critiques


def _local(planner: Planner, arm: Arm) -> LocalModel:
    return LocalModel.model_validate(planner.config.models[arm.model])


def _written_by(planner: Planner, step: str, arm: Arm, settings: Settings, weights: Weights, **inputs: Any) -> Job:
    """A job in which an arm's checkpoint writes."""
    return Job(
        f"brainrot_{step}",
        planner.folder / step,
        arm.full_name,
        settings,
        {"weights": weights, **inputs},
        keep=planner.folder / "replies" / arm.full_name,
        gpus=_local(planner, arm).gpus,
    )


def _judged(planner: Planner, question: Any, judge: str | None, replies: list[Job]) -> Job:
    if judge is None:
        return planner.job("judge", "rule", Judging(question=question, judge=None), replies=replies)
    settings = Judging(question=question, judge=training_plan.judge_of(planner, judge))
    return planner.generation("judge", judge, settings, replies=replies)
