"""Every job that a config and the published evidence call for."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from llm_decay.audit.manifest import published_runs, read_manifest
from llm_decay.compounding import plan as compounding
from llm_decay.layout import CONFIG, EVIDENCE, FIGURES, PACKAGE, RESULTS, STUDIES, Study
from llm_decay.reporting.settings import RELEASE, Analysis, Plot, Run
from llm_decay.sources.settings import PathSource
from llm_decay.workflow.config import Config
from llm_decay.workflow.jobs import Inputs, Job
from llm_decay.workflow.planner import Planner, source_of

# For figures and the audit, which every clone can make again. Neither git nor DVC keeps these receipts.
LOCAL_RECEIPTS = RESULTS / "receipts"


@dataclass(frozen=True)
class StudyPlan:
    rows: Job
    estimates: Job
    metrics: Job
    figures: list[Job]


def plan_study(config: Config, study: Study) -> StudyPlan:
    planner, recipe = Planner(config, study), import_module(f"llm_decay.{study}.plan")
    analysis, folder = Analysis(study=study), planner.folder
    rows = Job("rows", folder / "rows", settings=_resolved(config, study), inputs={"part": recipe.parts(planner)})
    estimates = Job(
        "estimates", folder / "estimates", settings=analysis, inputs={"rows": rows}, loads=(analysis.module,)
    )
    metrics = Job(
        "metrics",
        folder.parent / "metrics" / study,
        settings=analysis,
        inputs={"estimates": estimates},
        receipt_apart=folder / "metrics.receipt.json",
        loads=(analysis.module,),
    )
    plots = [Plot(study=study, figure=name, smoke=config.smoke) for name in recipe.figures(config)]
    return StudyPlan(rows, estimates, metrics, [_figure(config.scale, plot, estimates) for plot in plots])


def plan_reanalyses(config: Config) -> list[Job]:
    """For each study whose authors released data, the job that gathers our summaries of it."""
    jobs = []
    for study in STUDIES:
        if release := getattr(getattr(config, study), "release", None):
            planner = Planner(config.model_copy(update={"scale": RELEASE}), study)
            protocol, sources = release.model_dump(mode="json"), _sources(config, release.source_names())
            run = Run(study=study, scale=RELEASE, smoke=False, protocol=protocol, models={}, sources=sources)
            parts = import_module(f"llm_decay.{study}.plan").release_parts(planner)
            jobs.append(Job("rows", planner.folder / "rows", settings=run, inputs={"part": parts}))
    return jobs


def _sources(config: Config, names: list[str]) -> dict[str, dict[str, Any]]:
    return {
        name: {"path": Path(source.path).name} if isinstance(source, PathSource) else source.model_dump(mode="json")
        for name in names
        for source in [config.sources[name]]
    }


def _resolved(config: Config, study: Study) -> Run:
    if study == "compounding":
        runs = [_resolved(compounding.derived(config), name) for name in compounding.BUILDS_ON]
        embedder = _sources(config, [config.compounding.embedding_model])
        return Run(
            study=study,
            scale=config.scale,
            smoke=config.smoke,
            protocol={run.study: run.protocol for run in runs},
            models={name: model for run in runs for name, model in run.models.items()},
            sources={name: source for run in runs for name, source in run.sources.items()} | embedder,
        )
    settings = getattr(config, study)
    used = settings.writers() if hasattr(settings, "writers") else getattr(settings, "models", [])
    models = {name: config.models[name] for name in used}
    names = [*settings.source_names(), *(model.source for model in models.values() if model.source)]
    return Run(
        study=study,
        scale=config.scale,
        smoke=config.smoke,
        protocol=settings.model_dump(mode="json", exclude={"release"}),
        models={name: model.model_dump(mode="json") for name, model in models.items()},
        sources=_sources(config, names),
    )


def _figure(run: str, plot: Plot, table: Job | Path) -> Job:
    folder = FIGURES / run / plot.study
    return Job(
        "plot",
        folder,
        settings=plot,
        inputs={"table": table},
        receipt_apart=LOCAL_RECEIPTS / folder / f"{plot.figure}.json",
        main=f"{plot.figure}.png",
        loads=(plot.module,),
    )


def plan_published_figures() -> list[Job]:
    return [
        _figure(run.name, plot, run / f"{plot.table}.csv")
        for run in published_runs(EVIDENCE)
        for plot in read_manifest(run).figures()
    ]


def plan_audit(figures: list[Job]) -> Job:
    inputs: Inputs = {
        "claims": CONFIG / "claims",
        "run": published_runs(EVIDENCE),
        "figure": figures,
        "template": PACKAGE / "audit" / "templates",
    }
    return Job("audit", Path("audit"), inputs=inputs, receipt_apart=LOCAL_RECEIPTS / "audit.json", main="index.html")


def plan_benchmarks(config: Config) -> Job:
    inputs: Inputs = {
        "weights": source_of(config, "smollm2-135m"),
        "toxicity": source_of(config, "toxic-bert"),
    }
    return Job(
        "run_benchmarks",
        RESULTS,
        inputs=inputs,
        receipt_apart=LOCAL_RECEIPTS / "benchmarks.json",
        main="benchmarks.csv",
    )
