"""Opens a run that was never published: finished results of any clone, or scores that other code wrote."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path

from pydantic import ValidationError

from llm_decay.audit.evidence import PublishedRun, compute_estimates
from llm_decay.audit.manifest import CLAIMS, FORMAT, MANIFEST, Check, Manifest, Part
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import RECEIPT, hash_file
from llm_decay.core.receipt import Receipt, read_receipt
from llm_decay.core.runs import RELEASE, Analysis, Run
from llm_decay.core.tables import Tables, read_tables, write_tables
from llm_decay.outside.cells import conformed
from llm_decay.outside.layout import Layout
from llm_decay.outside.reading import read_cells
from llm_decay.studies import STUDIES, named

_ROWS = "rows"


@dataclass(frozen=True)
class UnpublishedRun(PublishedRun):
    """It is held in memory, and nothing is written at `folder`."""

    held: Tables
    # Outside scores have none.
    held_receipts: dict[str, Receipt]
    # By table, why outside scores cannot give it, or its floor.
    lacking: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()

    @cached_property
    def tables(self) -> Tables:
        return self.held

    @cached_property
    def receipts(self) -> dict[str, Receipt]:
        return self.held_receipts


def is_published(source: Path) -> bool:
    """A published run that has lost its manifest is still one, and damaged."""
    return (source / MANIFEST).exists() or (source / CLAIMS).exists()


def layouts_of(studies: Sequence[str]) -> list[Layout]:
    modules = filter(None, (STUDIES[study].outside for study in studies))
    return [layout for module in modules for layout in import_module(module).LAYOUTS]


def open_unpublished(source: Path, study: str | None = None) -> UnpublishedRun:
    places = [source, source / _ROWS, *(source / name / _ROWS for name in STUDIES)]
    found = {path.parent: read_receipt(path) for place in places if (path := place / RECEIPT).is_file()}
    if rows := {folder: receipt for folder, receipt in found.items() if receipt.step == _ROWS}:
        return _results(source, rows, study)
    for inner in (f"*/{MANIFEST}", f"evidence/*/{MANIFEST}", f"*/*/{_ROWS}/{RECEIPT}", f"*/*/*/{_ROWS}/{RECEIPT}"):
        if mark := min(source.glob(inner), default=None):
            example = mark.parent if mark.name == MANIFEST else mark.parents[2]
            raise UserError(f"{source} is a folder of runs. Give one of them, such as {example}.")
    if any(source.glob(f"*/**/{RECEIPT}")):
        raise UserError(f"{source} is unfinished: it has jobs, and no {_ROWS}/{RECEIPT}. Finish the run first.")
    return _scores(source, study)


def _manifest(check: Check, parts: list[Part]) -> Manifest:
    return Manifest(
        format=FORMAT, run="unpublished", check=check, published="", commit=None, libraries={}, parts=parts, files={}
    )


def _results(source: Path, folders: dict[Path, Receipt], study: str | None) -> UnpublishedRun:
    parts = []
    tables: Tables = {}
    receipts: dict[str, Receipt] = {}
    for folder, receipt in folders.items():
        try:
            config = Run.model_validate(receipt.settings)
        except ValidationError as error:
            raise UserError(f"{folder / RECEIPT} has no config that this llm-decay can read. Upgrade it.") from error
        if study in (None, named(config.study).name):
            analysis = Analysis(study=config.study, kind="reanalysis" if config.scale == RELEASE else "analysis")
            rows = _checked_rows(folder, receipt)
            estimates = _estimates(folder, rows, analysis)
            parts.append(Part(analysis=analysis, rows=list(rows), estimates=list(estimates), config=config))
            tables |= rows | estimates
            receipts |= _lineage(folder, receipt)
    if not parts:
        raise UserError(f"{source} has no finished results of {study}. Leave out --study.")
    notes = ["Its rows match their receipt. Nothing behind them was checked."]
    if unfinished := [name for name in STUDIES if (source / name).is_dir() and source / name / _ROWS not in folders]:
        notes.append(f"Unfinished, and left out: {', '.join(unfinished)}.")
    check: Check = "reanalysis" if parts[0].analysis.kind == "reanalysis" else "rerun"
    return UnpublishedRun(source, _manifest(check, parts), tables, receipts, notes=notes)


def _checked_rows(folder: Path, receipt: Receipt) -> Tables:
    present = {path.name: path for path in folder.glob("*.csv") if path.is_file()}
    for name, sha256 in receipt.outputs.items():
        if name not in present or hash_file(present[name]) != sha256:
            raise UserError(
                f"{folder / name} is missing, or is not the file that {RECEIPT} records. Copy it again. "
                "To compare a table that was edited, give that file in place of its folder."
            )
    return read_tables([present[name] for name in sorted(receipt.outputs)])


def _estimates(folder: Path, rows: Tables, analysis: Analysis) -> Tables:
    """By way of files, so that they are to the last digit what publishing would give."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            write_tables(compute_estimates(rows, analysis), Path(scratch))
        except KeyError as error:
            raise UserError(f"The rows in {folder} lack {error}. Use the llm-decay that made them.") from error
        return read_tables(sorted(Path(scratch).iterdir()))


def _lineage(rows: Path, last: Receipt) -> dict[str, Receipt]:
    """The receipts of those jobs behind the rows that came with them."""
    found, waiting, study = {last.name: last}, [last], Path(last.folder).parent
    while waiting:
        paths = {Path(given.path) for inputs in waiting.pop().inputs.values() for given in inputs}
        for path in (path for path in paths if path.is_relative_to(study) and ".." not in path.parts):
            file = rows.resolve().parent / path.relative_to(study) / RECEIPT
            if file.is_file() and (receipt := read_receipt(file)).name not in found:
                waiting.append(found.setdefault(receipt.name, receipt))
    return found


def _scores(source: Path, study: str | None) -> UnpublishedRun:
    modules = {
        name: import_module(one.outside) for name, one in STUDIES.items() if one.outside and study in (None, name)
    }
    if not modules:
        raise UserError(f"The study {study} reads no outside scores. Give the folder {_ROWS}/ of a run of it.")
    layouts, cells = layouts_of(list(modules)), {}
    notes = ["These are outside scores, with no receipts: nothing shows which models, settings or code made them."]
    for module in (module for module in modules.values() if hasattr(module, "authors_output")):
        if (theirs := module.authors_output(source)) is not None:
            cells[module.LAYOUTS[0].table] = theirs
            notes.append("Read as the output of the authors' code. No other file was read.")
    if not cells:
        cells, left_out = read_cells(source, layouts)
        if not cells:
            said = f"{source} is no published run, and holds no {_ROWS}/ and no table of scores. See docs/comparing.md."
            raise UserError("\n".join([said, *left_out]))
        notes += [f"Left out: {why}" for why in left_out]
    parts = []
    tables: Tables = {}
    lacking: dict[str, str] = {}
    for name, module in modules.items():
        rows = {}
        for layout in (layout for layout in module.LAYOUTS if layout.table in cells):
            rows[layout.table], defaults = conformed(cells[layout.table], layout)
            notes += defaults
        if rows:
            try:
                scores = module.analyse(rows)
            except UserError as error:
                raise UserError(f"{source}: {error}") from error
            parts.append(Part(analysis=Analysis(study=name), rows=list(rows), estimates=[]))
            tables, lacking, notes = tables | scores.tables, lacking | scores.lacking, notes + scores.notes
    return UnpublishedRun(source, _manifest("rerun", parts), tables, {}, lacking, list(dict.fromkeys(notes)))
