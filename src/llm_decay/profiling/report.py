"""Writes a profile's page and its JSON."""

import base64
from importlib import import_module
from pathlib import Path
from typing import Any

from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.page import templates_in
from llm_decay.core.hashing import RECEIPT
from llm_decay.core.profile import Interval, Measure, Record, Section
from llm_decay.core.receipt import read_receipt
from llm_decay.core.runs import MODEL, Profile, Run
from llm_decay.core.step import Step
from llm_decay.core.tables import Tables, read_tables
from llm_decay.studies import PROFILE_TESTS


def report(
    rows: list[Path],
    estimates: list[Path],
    figure: list[Path],
    published: list[Path],
    template: Path,
    settings: Profile,
    step: Step,
) -> None:
    """Write profile.json and profile.html. `rows` and `estimates` have a folder for each study, in one order."""
    others = [PublishedRun.open(folder) for folder in published]
    runs = [Run.model_validate(read_receipt(folder / RECEIPT).settings) for folder in rows]
    sections = [
        section_of(run, read_tables([path for folder in folders for path in folder.glob("*.csv")]), others)
        for run, *folders in zip(runs, rows, estimates, strict=True)
    ]
    entry = runs[0].models[MODEL]
    made_with: dict[str, object] = {"model": entry, "weights": runs[0].sources.get(entry["source"])}
    record = Record(model=settings.model, size=settings.size, made_with=made_with, sections=sections)
    (step.out / "profile.json").write_text(record.model_dump_json(indent=1) + "\n", encoding="utf-8")
    figures = {PROFILE_TESTS[path.parent.name].name: base64.b64encode(path.read_bytes()).decode() for path in figure}
    (step.out / "profile.html").write_text(render(record, figures, template), encoding="utf-8")


def section_of(run: Run, tables: Tables, published: list[PublishedRun]) -> Section:
    """`tables` holds the study's rows and estimates."""
    # The authors' data has no protocol to hold against ours, and only the chains' section does without one.
    others = [
        (other, part.config.protocol)
        for other in published
        if other.manifest.check == "rerun" or run.study == "telephone"
        if (part := other.part(run.study)) and part.config and not part.config.smoke
    ]
    test = PROFILE_TESTS[run.study]
    return Section(test=test.name, **import_module(test.section).section(run.protocol, tables, others))


def render(record: Record, figures: dict[str, str], template: Path) -> str:
    tables = {section.test: _tables(section, record.model) for section in record.sections}
    return templates_in(template).get_template("profile.html").render(record=record, tables=tables, figures=figures)


def _tables(section: Section, model: str) -> dict[str, dict[str, Any]]:
    """For each title, its columns and a row for each model."""
    titles = dict.fromkeys(measure.title for measure in section.measures)
    return {title: _table([found for found in section.measures if found.title == title], model) for title in titles}


def _table(columns: list[Measure], model: str) -> dict[str, Any]:
    rows: dict[tuple[str, str], dict[str, Interval]] = {(model, ""): {found.name: found for found in columns}}
    for found in columns:
        for other in found.references:
            rows.setdefault((other.model, other.run), {})[found.name] = other
    return {"columns": [found.name for found in columns], "rows": rows}
