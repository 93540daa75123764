"""Checks published evidence level by level, with no model or key. Only the last level needs a network."""

import gc
import hashlib
import multiprocessing
import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import chain, repeat, zip_longest
from pathlib import Path

import numpy as np
import pandas as pd

from llm_decay.audit.addresses import CLAIM_PAGES, RUN_PAGES
from llm_decay.audit.claims import load_papers
from llm_decay.audit.designs import load_designs
from llm_decay.audit.evidence import RECEIPTS, PublishedRun, compute_estimates
from llm_decay.audit.manifest import CLAIMS, MANIFEST, NULLS, VERDICTS, published_runs
from llm_decay.audit.manual import rewritten_pages
from llm_decay.audit.pilots import with_pilots
from llm_decay.audit.site.pages import Site
from llm_decay.audit.table_files import table_bytes
from llm_decay.audit.verdicts import all_verdicts, published_verdicts
from llm_decay.audit.worlds import Worlds
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_file
from llm_decay.core.layout import CONFIG, EVIDENCE, FIGURES, INSTALLED, STORE, WORKFLOW
from llm_decay.core.step import Step
from llm_decay.core.store import Store
from llm_decay.core.tables import read_table, read_tables, write_table
from llm_decay.sources.lineage import Lineage
from llm_decay.studies import analysis_of

LEVELS = {
    "files": "each file has the hash that was recorded for it",
    "estimates": "each table of estimates follows from the rows",
    "verdicts": "each verdict follows from the rows, the claim and its null",
    "figures": "each figure's table is the run's table of estimates",
    "sources": "each summary in a reanalysis follows from the authors' files",
}
FROM_SUMMARIES = "{} was checked from our summaries of the authors' data. --deep fetches their files and refits."
SAMPLED = "Each null's worlds were sampled: {drawn:,} of {whole:,} were drawn again. --deep draws all."
IN_FULL = "All {whole:,} of the nulls' worlds were drawn again."
# Of each null's worlds, without --deep.
_SAMPLE = 3
LIMITS = """\
What this cannot show: that the rows came from the models named, or were copied rightly from a paper. Whoever
rewrites rows, estimates, verdicts and hashes together passes every check above. Against that, read the git
history, run `llm-decay spot-check`, or rerun the study. Figure images are checked by redrawing: `./run figures`."""

# A check yields one entry for each thing that it looked at: None, or what is wrong with it.
Findings = Iterator[str | None]
# New objects between two passes of the garbage collector, in a worker.
_RARELY = 100_000


@dataclass
class Report:
    checked: dict[str, int] = field(default_factory=lambda: dict.fromkeys(LEVELS, 0))
    problems: dict[str, list[str]] = field(default_factory=lambda: {level: [] for level in LEVELS})
    notes: list[str] = field(default_factory=list)
    deep: bool = False
    worlds: list[Worlds] = field(default_factory=list)

    def worlds_for(self, recorded: Path) -> Worlds:
        self.worlds.append(Worlds() if self.deep else Worlds(recorded, _SAMPLE))
        return self.worlds[-1]

    def add(self, level: str, findings: Findings) -> bool:
        """Returns whether all was well."""
        before = len(self.problems[level])
        try:
            for finding in findings:
                self.checked[level] += 1
                self.problems[level] += [finding] if finding else []
        except UserError as error:
            self.problems[level].append(str(error))
        return len(self.problems[level]) == before

    def take(self, other: "Report") -> bool:
        """Adds what `other` found, and returns whether all was well there."""
        for level in LEVELS:
            self.checked[level] += other.checked[level]
            self.problems[level] += other.problems[level]
        self.worlds += other.worlds
        return other.passed

    @property
    def passed(self) -> bool:
        return not any(self.problems.values())

    def __str__(self) -> str:
        lines = []
        for level, meaning in LEVELS.items():
            state = "FAILED" if self.problems[level] else "ok" if self.checked[level] else "not checked"
            lines.append(f"{level:10} {state:11} {self.checked[level]:4} checked: {meaning}")
            lines += [f"    {problem}" for problem in self.problems[level]]
        return "\n".join([*lines, *(f"    {note}" for note in self.notes), "", LIMITS])


def holds_evidence(folder: Path) -> bool:
    return (folder / EVIDENCE).is_dir() or any((folder / name).exists() for name in (MANIFEST, VERDICTS))


def _is_checkout(folder: Path) -> bool:
    """A folder in which an installed package has run has neither the claims nor our README."""
    return (folder / "config" / "claims").is_dir() and not (INSTALLED and folder == WORKFLOW)


def verify(folder: Path, deep: bool = False) -> Report:
    """`folder` is one run, or holds evidence/. A run that fails one level is not taken to the next."""
    has_runs = (folder / EVIDENCE).is_dir()
    if not holds_evidence(folder):
        raise UserError(
            f"{folder} has neither evidence/ nor {MANIFEST}. Give a checkout, or one published run's folder."
        )
    report = Report(deep=deep)
    paths = published_runs(folder / EVIDENCE) if has_runs else [folder]
    if not paths:
        raise UserError(f"{folder / EVIDENCE} holds no published run, so there is nothing to verify.")
    intact = [path for path in paths if report.add("files", _files(path))]
    has_audit = has_runs and report.passed and (_is_checkout(folder) or (folder / "audit").is_dir())
    workers = max(1, min(len(intact) + has_audit, len(os.sched_getaffinity(0))))
    # A spawned process would import the caller's script again, and so run it again.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), gc.set_threshold, (_RARELY,)) as pool:
        # It takes longest, so it starts first. It counts only if all else passes.
        audit = pool.submit(_audit_report, folder, intact, deep) if has_audit else None
        reports = zip(intact, pool.map(_run_report, intact, repeat(deep)), strict=True)
        runs = [PublishedRun.open(path) for path, own in reports if report.take(own)]
    for run in (run for run in runs if run.manifest.check == "reanalysis"):
        if deep:
            report.add("sources", _sources(run))
        else:
            report.notes.append(FROM_SUMMARIES.format(run.folder))
    if has_runs:
        report.add("files", (f"{path} belongs to no run." for path in (folder / EVIDENCE).iterdir() if path.is_file()))
        report.add("files", _stored(Store(folder / STORE), runs, _is_checkout(folder)))
    if audit and report.passed:
        report.take(audit.result())
    if whole := sum(worlds.table()["worlds"].sum() for worlds in report.worlds):
        drawn = sum(worlds.drawn for worlds in report.worlds)
        report.notes.append((IN_FULL if deep else SAMPLED).format(drawn=drawn, whole=whole))
    return report


def _is_sound(run: PublishedRun, report: Report) -> bool:
    return report.add("estimates", _estimates(run)) and report.add("verdicts", _verdicts(run, report))


def _run_report(folder: Path, deep: bool) -> Report:
    report = Report(deep=deep)
    _is_sound(PublishedRun.open(folder), report)
    return report


def _audit_report(checkout: Path, folders: list[Path], deep: bool) -> Report:
    report, runs = Report(deep=deep), [PublishedRun.open(folder) for folder in folders]
    report.add("figures", _figures(checkout, runs))
    report.add("verdicts", _audit(checkout, runs, report, with_page=report.passed))
    return report


def open_verified(folder: Path) -> PublishedRun:
    report = Report()
    if report.add("files", _files(folder)) and _is_sound(run := PublishedRun.open(folder), report):
        return run
    raise UserError("\n".join([f"{folder} does not pass `llm-decay verify`:", *chain(*report.problems.values())]))


def _files(folder: Path) -> Findings:
    present = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.is_symlink() or not path.is_dir()
    }
    if odd := [path for path in present.values() if path.is_symlink() or not path.is_file()]:
        raise UserError(f"{odd[0]} is a link or a device. Evidence holds only plain files.")
    run = PublishedRun.open(folder)
    manifest = run.manifest
    needed = [
        CLAIMS,
        VERDICTS,
        *(run.path(name).name for part in manifest.parts for name in part.rows + part.estimates),
    ]
    needed += [NULLS] if manifest.format > 1 else []
    findings: list[str | None] = []
    for name in sorted({*present, *manifest.files, *needed} - {MANIFEST}):
        if name not in present:
            findings.append(f"{folder / name} is missing.")
        elif name not in manifest.files:
            findings.append(f"{folder / name} is not part of the run.")
        else:
            intact = hash_file(present[name]) == manifest.files[name]
            findings.append(None if intact else f"{folder / name} does not have the hash in {folder / MANIFEST}.")
    yield from findings
    if any(findings):
        return
    for name, receipt in run.receipts.items():
        if receipt.step == "rows":
            for table, sha256 in receipt.outputs.items():
                path = run.path(table.removesuffix(".csv"))
                same = path in present.values() and hashlib.sha256(table_bytes(path)).hexdigest() == sha256
                yield None if same else f"{path} is not what its step wrote, by {folder / RECEIPTS / name}.json."
    if manifest.sha256 != manifest.digest():
        # Say what else is wrong too: the manifest is seldom changed for its own sake.
        yield f"{folder / MANIFEST} was changed after it was published."
        yield from filter(None, _estimates(run))
        yield from filter(None, _verdicts(run, Report()))


def _stored(store: Store, runs: list[PublishedRun], has_all: bool) -> Findings:
    """An installed package brings our runs without their texts."""
    for run in (run for run in runs if has_all or run.manifest.run in store.runs):
        hashes = {
            f"{one.folder}/{name}": sha256 for one in run.receipts.values() for name, sha256 in one.outputs.items()
        }
        for path in (path for part in run.manifest.parts for path, one in part.outputs.items() if one.get == "pull"):
            is_there = store.find(path, hashes.get(path, "")) is not None
            yield None if is_there else f"{store.folder} lacks {path}, which {run.folder / MANIFEST} says that it has."


def _estimates(run: PublishedRun) -> Findings:
    for part in run.manifest.parts:
        sources = ", ".join(str(run.path(name)) for name in part.rows)
        try:
            computed = compute_estimates({name: run.tables[name] for name in part.rows}, part.analysis)
        except (KeyError, ValueError, TypeError, IndexError, ZeroDivisionError) as error:
            raise UserError(f"The rows in {sources} cannot be analysed: {error!r}") from error
        for name in part.estimates:
            difference = _difference(computed[name], run.tables[name]) if name in computed else "no analysis makes it"
            yield difference and f"{run.path(name)} does not follow from {sources}: {difference}."


def _sources(run: PublishedRun) -> Findings:
    """Runs each study's summarising step again, on files with the very hashes that it read."""
    for part in run.manifest.parts:
        name, summarise = analysis_of(part.analysis).SUMMARISER
        receipts = [receipt for receipt in run.receipts.values() if receipt.step == name]
        if len(receipts) != 1 or part.config is None:
            raise UserError(f"{run.folder} does not say which files {name} read. Restore it.")
        with tempfile.TemporaryDirectory() as scratch:
            step, lineage = Step.within(Path(scratch)), Lineage(run.receipts, part.config.sources, Path(scratch))
            summarise(**lineage.arguments(receipts[0], summarise), step=step)
            for table, again in read_tables(sorted(step.out.glob("*.csv"))).items():
                stored = run.tables.get(table, pd.DataFrame()).drop(columns="receipt", errors="ignore")
                difference = _difference(again, stored)
                yield difference and f"{run.path(table)} does not follow from the authors' files: {difference}."


def _verdicts(run: PublishedRun, report: Report) -> Findings:
    worlds, basis = report.worlds_for(run.folder / NULLS), f"the rows and {run.folder / CLAIMS}"
    verdicts = published_verdicts(run.claims, run, worlds)
    if run.manifest.format > 1:
        yield from _same_rows(worlds.table(), run.folder / NULLS, basis)
    yield from _same_rows(verdicts, run.folder / VERDICTS, basis)


def _same_rows(computed: pd.DataFrame, path: Path, basis: str) -> Findings:
    if not path.is_file():
        raise UserError(f"{path} is missing.")
    if difference := _difference(computed, read_table(path), tolerance=1e-5):
        raise UserError(f"{path} does not follow from {basis}: {difference}.")
    yield from [None] * len(computed)


def _audit(checkout: Path, runs: list[PublishedRun], report: Report, with_page: bool) -> Findings:
    config, audit = checkout / "config" if _is_checkout(checkout) else CONFIG, checkout / "audit"
    if not (audit / NULLS).is_file():
        raise UserError(f"{audit / NULLS} is missing. `./run audit` makes it.")
    papers, worlds = load_papers(config / "claims"), report.worlds_for(audit / NULLS)
    claims = [claim for paper in papers for claim in paper.claims]
    verdicts = with_pilots(all_verdicts(claims, runs, worlds, load_designs(config / "designs", runs)), papers, runs)
    basis = "the evidence, config/claims and config/designs (`./run audit` remakes it)"
    yield from _same_rows(verdicts, audit / "claims.csv", basis)
    yield from _same_rows(worlds.table(), audit / NULLS, basis)
    if with_page:
        yield from _site(audit, Site(papers, runs, verdicts, checkout / FIGURES, config / "summaries"))
    if not _is_checkout(checkout):
        return
    for path, text, new in rewritten_pages(checkout, papers, runs, verdicts):
        lines = enumerate(zip_longest(text.split("\n"), new.split("\n")), start=1)
        line = next((number for number, (old, due) in lines if old != due), None)
        yield f"{path} is stale from line {line}. `llm-decay readme` rewrites it." if line else None


def _site(folder: Path, site: Site) -> Findings:
    expected = {folder / name: content for name, content in site.files()}
    wrong = [path for path, content in expected.items() if not (path.is_file() and path.read_bytes() == content)]
    present = (path for pages in (CLAIM_PAGES, RUN_PAGES) for path in sorted((folder / pages).glob("[!.]*")))
    yield from (f"{path} belongs to no claim or run. Delete it." for path in present if path not in expected)
    more = f", nor do {len(wrong) - 1} more of the site's files" * (len(wrong) > 1)
    yield f"{wrong[0]} does not show this evidence{more}. `./run audit` remakes the site." if wrong else None


def _figures(checkout: Path, runs: list[PublishedRun]) -> Findings:
    for run in runs:
        folder = checkout / FIGURES / run.folder.name
        tables = {folder / plot.study / f"{plot.figure}.csv": run.path(plot.table) for plot in run.manifest.figures()}
        expected = {table.with_suffix(suffix) for table in tables for suffix in (".csv", ".png", ".pdf")}
        # A release that wrote no SVG drew the same figures.
        known = expected | {table.with_suffix(".svg") for table in tables}
        yield from (
            f"{path} belongs to no figure." for path in folder.rglob("*") if path.is_file() and path not in known
        )
        yield from (f"{path} is missing. `./run figures` draws it." for path in sorted(expected) if not path.is_file())
        for table, source in tables.items():
            if table.is_file():
                yield None if table.read_bytes() == source.read_bytes() else f"{table} differs from {source}."


def _difference(computed: pd.DataFrame, stored: pd.DataFrame, tolerance: float = 1e-8) -> str | None:
    """The first cell in which a stored table departs from the computed one, if any does."""
    with tempfile.TemporaryDirectory() as folder:
        # Through a file, so that both have the same types.
        write_table(computed, Path(folder, "table.csv"))
        computed = read_table(Path(folder, "table.csv"))
    if list(computed.columns) != list(stored.columns) or len(computed) != len(stored):
        return f"it should have {len(computed)} rows of {', '.join(computed.columns)}"
    for column in computed:
        ours, theirs = computed[column], stored[column]
        if all(pd.api.types.is_numeric_dtype(values) for values in (ours, theirs)):
            same = np.isclose(ours.astype(float), theirs.astype(float), rtol=tolerance, atol=1e-11, equal_nan=True)
        else:
            same = ((ours.astype(str) == theirs.astype(str)) | (ours.isna() & theirs.isna())).to_numpy()
        if not same.all():
            row = int(same.argmin())
            return f"row {row + 1} has {column} = {theirs[row]!s:.60}, where it should have {ours[row]!s:.60}"
    return None
