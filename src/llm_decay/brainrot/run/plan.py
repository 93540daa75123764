"""The jobs that lead to each arm's checkpoint."""

from dataclasses import replace
from pathlib import Path

from llm_decay.brainrot.prepare.arms import rule_of
from llm_decay.brainrot.prepare.settings import KINDS, READY_MADE, Arm, Corpus, Kind, Mixture, Pool, Rule, Sample
from llm_decay.brainrot.score.settings import Labelling
from llm_decay.brainrot.settings import CONTROL, TUNING, Brainrot
from llm_decay.core.jobs import Job
from llm_decay.core.planner import Planner
from llm_decay.core.seeds import derive_seed
from llm_decay.models.settings import Generation
from llm_decay.training.settings import Batching, Hyperparameters, Training


def judge_of(planner: Planner, name: str) -> Generation:
    study: Brainrot = planner.config.brainrot
    shared = {"sampling": study.judges.sampling, "budget": study.judges.budget, "seed": study.selection.seed}
    return Generation.model_validate({"name": name, "model": planner.config.models[name], **shared})


def labelled(planner: Planner) -> Job | None:
    study: Brainrot = planner.config.brainrot
    if not (name := study.judges.labels):
        return None
    settings = Labelling(
        judge=judge_of(planner, name),
        corpus=_corpus(planner),
        popular_above=study.selection.popular_above,
        posts=study.labels.posts,
    )
    reference = planner.source(study.labels.reference) if study.labels.reference else None
    return planner.generation("label", name, settings, corpus=planner.source(study.corpus), reference=reference)


def mixtures(planner: Planner, arm: Arm) -> list[Job]:
    """The texts of each stage of pre-training: none for the base arm, and a second for a wash-out by clean text."""
    if arm.intervention is None or arm.junk_percent is None:
        return []
    tokens = planner.config.brainrot.selection.tokens_per_arm
    form = arm.variant if arm.experiment == "forms" else None
    own = arm if form else arm.model_copy(update={"experiment": "dose", "variant": None, "amount": None})
    shares = {"junk": arm.junk_percent, "control": 100 - arm.junk_percent}
    pools = {kind: _pool(planner, own, kind, tokens) for kind in KINDS if shares[kind] or form not in (None, "packed")}
    stages = [_mixture(planner, own, tokens, arm.junk_percent, form, pools)]
    if arm.variant and arm.amount and arm.variant != TUNING:
        # All amounts draw on one pool, so the smaller lie within the larger.
        most = max(planner.config.brainrot.side.washout.clean[arm.variant])
        clean = _pool(planner, arm, "control", most, None if arm.variant == CONTROL else arm.variant)
        stages.append(_mixture(planner, arm, arm.amount, 0, None, {"control": clean}))
    return stages


def instructions(planner: Planner, arm: Arm) -> Job:
    study: Brainrot = planner.config.brainrot
    count = arm.amount if arm.amount and arm.variant == TUNING else study.instruction_count
    sample = Sample(examples=count, seed=arm.seed)
    return planner.job("instructions", f"seed{arm.seed}", sample, source=planner.source(study.instructions))


def checkpoint(planner: Planner, arm: Arm, prepared: tuple[Job, ...]) -> Job | Path | None:
    """No training starts before everything in `prepared` has passed its checks."""
    study, weights = planner.config.brainrot, planner.weights(arm.model)

    def stage(step: str, name: str, hparams: Hyperparameters, **data: Job) -> Job:
        settings = Training(recipe=hparams, execution=study.execution, seed=arm.seed)
        job = planner.job(step, name, settings, gpus=study.execution.processes, weights=weights, **data)
        return replace(job, after=prepared)

    for texts in mixtures(planner, arm):
        weights = stage("pretrain", str(texts.name), study.pretraining, texts=texts)
    if arm.experiment == "untuned":
        return weights
    return stage("tune", arm.full_name, study.tuning, instructions=instructions(planner, arm))


def _corpus(planner: Planner) -> Corpus:
    return Corpus(**planner.config.brainrot.selection.model_dump(include=set(Corpus.model_fields)))


def _pool(planner: Planner, arm: Arm, kind: Kind, tokens: int, source: str | None = None) -> Job:
    study, name = planner.config.brainrot, source or f"{arm.intervention}-{kind}"
    corpus: Job | Path | None
    if source := source or study.ready_made.get(name):
        corpus, rule = planner.source(source), Rule()
        layout = READY_MADE.model_copy(update={"text_column": study.ready_made_columns.get(name, "text")})
    else:
        rule = rule_of(str(arm.intervention), kind, study.selection)
        corpus = labelled(planner) if rule.judged else planner.source(study.corpus)
        layout = READY_MADE if rule.judged else _corpus(planner)
    seed = derive_seed(study.selection.seed, arm.seed) if study.selection.draw_per_seed else study.selection.seed
    settings = Pool(name=name, corpus=layout, rule=rule, tokens=tokens, seed=seed)
    return planner.job("select", f"{arm.model}-{name}", settings, corpus=corpus, weights=planner.weights(arm.model))


def _mixture(planner: Planner, arm: Arm, tokens: int, percent: int, form: str | None, pools: dict[Kind, Job]) -> Job:
    batching = planner.config.brainrot.pretraining.model_dump(include=set(Batching.model_fields))
    fields = {"arm": arm, "tokens": tokens, "junk_percent": percent, "form": form, "batching": batching}
    settings = Mixture.model_validate(fields)
    return planner.job("mix", arm.full_name, settings, junk=pools.get("junk"), control=pools.get("control"))
