"""The jobs of the delegate study."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from llm_decay.core.config import BaseConfig
from llm_decay.core.jobs import Job
from llm_decay.core.planner import Planner
from llm_decay.delegate.image_settings import ImageProtocol, ImageRelay
from llm_decay.delegate.run.sandbox import why_no_sandbox
from llm_decay.delegate.settings import (
    BASELINE,
    MAIN,
    Condition,
    Costing,
    Delegate,
    Judging,
    Planned,
    Relays,
    Scoring,
    Walk,
)
from llm_decay.models.settings import RemoteModel


@cache
def _say_once(message: str) -> None:
    print(message, file=sys.stderr)


def _runs_code(study: Delegate) -> bool:
    if study.without_sandbox == "skip" and (reason := why_no_sandbox()):
        _say_once(f"delegate: the arms with tools and the tests of Python are left out, as {reason}.")
        return False
    return True


def _conditions(study: Delegate) -> dict[str, Condition]:
    return {
        name: condition
        for name, condition in study.all_conditions().items()
        if name == MAIN or study.protocol_of(condition).editor == "rewrite" or _runs_code(study)
    }


def figures(config: BaseConfig) -> list[str]:
    has_ablations = any(condition.against for condition in _conditions(config.delegate).values())
    names = ["interactions", "domains", "critical", "damage", "edits", "predictors"]
    names += ["ablations"] * has_ablations + ["labels"] * bool(config.delegate.judge)
    return names * bool(config.delegate.models) + ["images"] * bool(config.delegate.images)


def _environments(planner: Planner, condition: Condition) -> Job:
    study: Delegate = planner.config.delegate
    if generated := study.generated_for(condition):
        return planner.job("generate", "generated", generated)
    return planner.job("environments", "environments", None, dataset=planner.source(str(study.environments)))


def cost(planner: Planner) -> Job:
    study: Delegate = planner.config.delegate
    environments, planned = {}, []
    for name, condition in _conditions(study).items():
        job = _environments(planner, condition)
        environments[job.recipe] = job
        for model in condition.models or study.models:
            entry = planner.config.models[model]
            prices = (entry.prices or study.assumed_prices) if isinstance(entry, RemoteModel) else None
            planned.append(
                Planned(
                    model=model,
                    condition=name,
                    protocol=study.protocol_of(condition),
                    environments=list(environments).index(job.recipe),
                    prices=prices,
                    assumed=prices is study.assumed_prices,
                )
            )
    return planner.job("estimate", "cost", Costing(planned=planned), environments=list(environments.values()))


def _scored(planner: Planner, name: str, scoring: Scoring, **inputs: Job) -> Job:
    return planner.job("score", name, scoring, gpus=0, **inputs)


def parts(planner: Planner) -> list[Job]:
    return [*(_document_relays(planner) if planner.config.delegate.models else []), *_image_relays(planner)]


def _image_relays(planner: Planner) -> Iterator[Job]:
    """An editor's jobs share its saved images, and so its budget. Those of an editor with no model are not kept."""
    study: Delegate = planner.config.delegate
    if (images := study.images) is None:
        return
    protocol = {key: getattr(images, key) for key in ImageProtocol.model_fields}
    for (name, editor), photograph in product(images.used().items(), images.photographs):
        model, weights = planner.config.models.get(editor.model or ""), editor.source and planner.source(editor.source)
        settings = ImageRelay(name=name, editor=editor, model=model, photograph=photograph, seed=study.seed, **protocol)
        inputs: dict[str, Any] = {"edits": planner.source(images.edits), "weights": weights}
        job = planner.job("images", f"{name}-{photograph}", settings, gpus=int(bool(weights)), **inputs)
        yield replace(job, keep=planner.folder / "edited" / name) if model or weights else job


def _document_relays(planner: Planner) -> list[Job]:
    """Each model's relays in each condition, scored, and those of the baseline."""
    study, models = planner.config.delegate, planner.config.models
    conditions = _conditions(study)
    environments = _environments(planner, conditions[MAIN])
    walk = Walk(condition=BASELINE, protocol=study.protocol, seed=study.seed)
    idle = planner.job("baseline", BASELINE, walk, environments=environments)
    found = [
        _scored(planner, BASELINE, Scoring(ablation=BASELINE, against=None), relays=idle, environments=environments)
    ]
    if study.environments and _runs_code(study):
        found.append(planner.job("behaviour", BASELINE, study.harness.sandbox, relays=idle, environments=environments))
    # No model is called until the cost is shown, and every seed has met its parser and its tests.
    first = (cost(planner), *found)
    for name, condition in conditions.items():
        environments = _environments(planner, condition)
        shared = study.model_dump(include={"harness", "sampling", "seed", "budget"})
        for model in condition.models or study.models:
            settings = Relays(
                name=model, model=models[model], condition=name, protocol=study.protocol_of(condition), **shared
            )
            relays = replace(planner.generation("relays", model, settings, environments=environments), after=first)
            inputs, label = {"relays": relays, "environments": environments}, f"{model}-{name}"
            scores = _scored(planner, label, Scoring(ablation=condition.ablation, against=condition.against), **inputs)
            found.append(scores)
            if not study.generated_for(condition) and _runs_code(study):
                found.append(planner.job("behaviour", label, study.harness.sandbox, gpus=0, **inputs))
            if name == MAIN and (judge := study.judge):
                asked = judge.model_dump(exclude={"model"})
                judging = Judging(name=judge.model, model=models[judge.model], seed=study.seed, **asked)
                found.append(planner.generation("judge", judge.model, judging, scores=scores, **inputs))
    return found


def part_of(job: Job) -> str | None:
    """The model that edits."""
    if isinstance(job.settings, ImageRelay):
        return f"images, {job.settings.name}"
    return next((earlier.name for earlier in job.upstream() if earlier.step == "delegate_relays"), None)
