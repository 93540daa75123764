"""The jobs of the telephone study."""

from typing import Any

from llm_decay.core.config import BaseConfig
from llm_decay.core.jobs import Job
from llm_decay.core.planner import Planner
from llm_decay.models.settings import Generation, RemoteModel
from llm_decay.telephone.prepare.arms import SIDE_TABLES, arms_of, mixed_arms
from llm_decay.telephone.run.settings import Arm, Chains, Corpus, MixedChains, Span, Starts
from llm_decay.telephone.settings import Telephone

_FIGURES = [
    *("method", "generations", "trajectories", "ridges", "ks", "regressions", "attractors", "contrasts"),
    *("convergence", "horizon", "validation", "collapse"),
]


def figures(config: BaseConfig) -> list[str]:
    study: Telephone = config.telephone
    arms = [arm for model in study.writers() for arm in arms_of(study, model)]
    ran = {arm.experiment for arm in arms} | ({"mixed"} if study.mixed_pairs() else set())
    optional = {
        "similarity": study.similarity and study.embedding_model,
        "meaning": study.meaning,
        "bayes": study.bayes,
    }
    optional |= {name: name in ran for name in ("repeats", "long")}
    side = [figure for experiment, figure in SIDE_TABLES.items() if experiment in ran]
    return [*_FIGURES, *side, *(name for name, setting in optional.items() if setting)]


def parts(planner: Planner) -> list[Job]:
    """One job holds all of a model's arms and tasks, so that they share its batches and its budget."""
    study: Telephone = planner.config.telephone
    starts = _starts(planner, "starts", study.texts, study.corpora)
    chains = {model: _chains(planner, model, starts) for model in study.writers()}
    chains |= {"+".join(pair): _mixed(planner, pair, starts) for pair in study.mixed_pairs()}
    toxicity = planner.source(study.toxicity_model)
    scored = [
        planner.job("score", name, study.experiments.collapse, gpus=1, chains=job, toxicity=toxicity)
        for name, job in chains.items()
    ]
    compared = [
        planner.job("similarity", model, None, gpus=1, chains=chains[model], embedder=planner.source(embedder))
        for model in study.models
        if study.similarity and (embedder := study.embedding_model)
    ]
    meanings = [
        planner.job("meaning", name, None, gpus=1, chains=job, embedder=planner.source(str(study.embedding_model)))
        for name, job in (chains | _entity_chains(planner)).items()
        if study.meaning
    ]
    fitted = [planner.job("bayes", "posterior", study.bayes, scored=scored)] if study.bayes else []
    return [*scored, *compared, *meanings, *fitted]


def part_of(job: Job) -> str | None:
    """A model, or a pair of them."""
    return None if job.step == "telephone_bayes" else job.name


def release_parts(planner: Planner) -> list[Job]:
    """The reanalysis: our summaries of the authors' data, and the Bayesian models."""
    release = planner.config.telephone.release
    scores, chains = planner.source(release.scores), planner.source(release.chains)
    summaries = planner.job("release", "summaries", release.collapse, scores=scores, chains=chains)
    fitted = [planner.job("bayes", "posterior", release.bayes, release=summaries)] if release.bayes else []
    return [summaries, *fitted]


def _starts(planner: Planner, name: str, texts: str | None, corpora: list[Corpus]) -> Job:
    study: Telephone = planner.config.telephone
    cut = study.starts.model_dump(include={"max_characters", "shortest_cut"})
    drawn = [
        planner.job(
            "span",
            corpus.source,
            Span(**corpus.model_dump(), **cut, seed=study.seed),
            gpus=int("toxicity" in corpus.properties),
            corpus=planner.source(corpus.source),
            toxicity=planner.source(study.toxicity_model) if "toxicity" in corpus.properties else None,
        )
        for corpus in corpora
    ]
    return planner.job("starts", name, study.starts, texts=planner.source(texts) if texts else None, drawn=drawn)


def _writer(planner: Planner, model: str) -> dict[str, Any]:
    shared = planner.config.telephone.model_dump(include={"sampling", "seed", "budget"})
    return {"name": model, "model": planner.config.models[model], **shared}


def _protocol(planner: Planner) -> dict[str, Any]:
    return planner.config.telephone.model_dump(include={"repeats", "generations", "after_cut_off"})


def _chains(planner: Planner, model: str, starts: Job) -> Job:
    study: Telephone = planner.config.telephone
    settings = Chains(arms=arms_of(study, model), **_protocol(planner), **_writer(planner, model))
    has_more = model in study.runs(study.experiments.texts)
    more = _starts(planner, "more", None, study.experiments.texts.corpora) if has_more else None
    return planner.generation("chains", model, settings, starts=starts, more=more)


def _entity_chains(planner: Planner) -> dict[str, Job]:
    """In a job apart, so that they are not scored for toxicity, which costs more than all other measures together."""
    study: Telephone = planner.config.telephone
    if not (entities := study.experiments.entities):
        return {}
    whole = Starts(text_column="text", leave_out=[], max_characters=None)
    starts, jobs = planner.job("starts", "entities", whole, texts=planner.source(entities.texts)), {}
    for model in study.runs(entities):
        asked = {entities.task: study.instructions[entities.task]}
        arm = Arm(model=model, experiment="entities", name="entities", instructions=asked)
        settings = Chains(arms=[arm], **_protocol(planner), **_writer(planner, model))
        jobs[f"{model}-entities"] = planner.generation("chains", model, settings, starts=starts)
    return jobs


def _mixed(planner: Planner, pair: tuple[str, str], starts: Job) -> Job:
    first, second = (Generation(**_writer(planner, model)) for model in pair)
    name = "+".join(pair)
    return Job(
        "telephone_mixed",
        planner.folder / "mixed",
        name,
        MixedChains(arms=mixed_arms(planner.config.telephone, pair), writers=(first, second), **_protocol(planner)),
        {"starts": starts, "first": planner.weights(first.name), "second": planner.weights(second.name)},
        keep=planner.folder / "replies" / name,
        # Both models are spread over the same GPUs.
        gpus=sum(writer.model.gpus for writer in (first, second) if not isinstance(writer.model, RemoteModel)),
    )
