"""Freezes a run into evidence/<run>/."""

import re
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from llm_decay.audit.claims import Claim
from llm_decay.audit.contrasts import check_columns
from llm_decay.audit.designs import DESIGNS, read_design
from llm_decay.audit.evidence import CLAIM_LIST, RECEIPTS, PublishedRun, compute_estimates
from llm_decay.audit.manifest import (
    CLAIMS,
    DESIGN,
    FORMAT,
    MANIFEST,
    NULLS,
    VERDICTS,
    Check,
    Manifest,
    Output,
    Part,
    Progress,
)
from llm_decay.audit.table_files import compress_if_large, table_bytes
from llm_decay.audit.verdicts import DIGITS, run_verdicts
from llm_decay.audit.worlds import Worlds
from llm_decay.core.errors import UserError
from llm_decay.core.files import recover, replace_folder
from llm_decay.core.hashing import RECEIPT, hash_file, hash_files, md5
from llm_decay.core.left_behind import is_from_store, left_behind
from llm_decay.core.merging import scales
from llm_decay.core.receipt import Receipt, read_receipt
from llm_decay.core.runs import RELEASE, Analysis, Run, scale_of
from llm_decay.core.surroundings import checkout_state, libraries_in_use
from llm_decay.core.tables import read_table, read_tables, write_table, write_tables
from llm_decay.studies import analysis_of, named

# Each writes one study's files into the folder that it is given.
Freezer = Callable[[Path], Part]


@dataclass(frozen=True)
class Stored:
    """A study that goes into store/ as it is published. `rows` is the folder with those of its finished parts."""

    rows: Path
    outputs: dict[str, Output]
    progress: Progress


def publish_rerun(
    target: Path,
    results: Path,
    studies: Sequence[str],
    claims: list[Claim],
    replace: bool = False,
    stored: Mapping[str, Stored] | None = None,
) -> None:
    """`results` is one scale's folder, such as results/cpu."""
    if results.name == RELEASE:
        raise UserError(f"{results} holds reanalyses, and no rerun. Publish one with --reanalysis STUDY.")
    freezers: list[Freezer] = [
        partial(_freeze_study, results / study, Analysis(study=study), stored=(stored or {}).get(study))
        for study in studies
    ]
    _publish(target, "rerun", freezers, claims, replace)


def publish_reanalysis(target: Path, results: Path, study: str, claims: list[Claim], replace: bool = False) -> None:
    """`results` is the folder that `./run reanalysis` fills: results/release."""
    analysis = Analysis(study=study, kind="reanalysis")
    if not named(study).reanalysis:
        raise UserError(f"The study {study} has no reanalysis. Publish a run of it with --scale.")
    _publish(target, "reanalysis", [partial(_freeze_study, results / study, analysis)], claims, replace)


def publish_printed(target: Path, tables: Mapping[str, Path], claims: list[Claim], replace: bool = False) -> None:
    """Each table holds the numbers that a paper printed."""
    _publish(target, "recalculation", [partial(_freeze_printed, *entry) for entry in tables.items()], claims, replace)


def check_name(name: str) -> None:
    if name in scales() or name.startswith(scale_of("")) or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,79}", name):
        raise UserError(
            f"A run cannot be called '{name}'. Use letters, digits and hyphens, and not a scale's name, "
            "or profile-*, whose folder in figures/ it would share: telephone-cpu, say."
        )


def _publish(target: Path, check: Check, freezers: list[Freezer], claims: list[Claim], replace: bool) -> None:
    check_name(target.name)
    recover(target)
    if target.exists() and not (target / MANIFEST).exists():
        raise UserError(f"{target} exists and is no published run. Choose another name.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
        staged = Path(scratch, target.name)
        staged.mkdir()
        if check == "rerun" and (design := DESIGNS / f"{target.name}.yaml").is_file():
            read_design(design)
            shutil.copyfile(design, staged / DESIGN)
        _write_run(staged, check, [freeze(staged) for freeze in freezers], claims)
        if target.exists() and not replace:
            _require_growth(PublishedRun.open(target), PublishedRun.open(staged))
        replace_folder(staged, target)


def _write_run(folder: Path, check: Check, parts: list[Part], claims: list[Claim]) -> None:
    today = datetime.now(UTC).date().isoformat()
    manifest = Manifest(
        format=FORMAT,
        run=folder.name,
        check=check,
        published=today,
        commit=checkout_state()[0],
        libraries=libraries_in_use(),
        parts=parts,
        files={},
    )
    run = PublishedRun(folder, manifest)
    plotted = {plot.table for plot in manifest.figures()}
    for table in (table for part in parts if check == "rerun" for table in part.rows if table not in plotted):
        compress_if_large(run.path(table))
    tested = [claim for claim in claims if run.part(claim.study) and check in claim.tests()]
    check_columns(tested, [run])
    (folder / CLAIMS).write_bytes(CLAIM_LIST.dump_json(tested, indent=1, exclude_unset=True) + b"\n")
    worlds = Worlds()
    write_table(run_verdicts(tested, run, worlds), folder / VERDICTS, DIGITS)
    write_table(worlds.table(), folder / NULLS)
    manifest = Manifest.model_validate(manifest.model_dump() | {"files": hash_files(folder)})
    sealed = manifest.model_copy(update={"sha256": manifest.digest()})
    (folder / MANIFEST).write_text(sealed.model_dump_json(indent=1) + "\n", encoding="utf-8")


def _frozen(run: PublishedRun) -> dict[str, object] | None:
    path = run.folder / DESIGN
    return read_design(path).model_dump(exclude={"changes"}) if path.is_file() else None


def _require_growth(old: PublishedRun, new: PublishedRun) -> None:
    """A published run may gain a seed or a model. Anything else would change the record."""
    if old.manifest.format > 1 and _frozen(old) != _frozen(new):
        raise UserError(
            f"{old.folder} was published with another design than {DESIGNS / old.folder.name}.yaml. "
            f"Put that file back as it was, but for its `changes`, or publish under another name."
        )
    fitted = {name for part in old.manifest.parts for name in getattr(analysis_of(part.analysis), "FITTED_ROWS", ())}
    for name in (name for part in old.manifest.parts for name in part.rows if name not in fitted):
        before = set(table_bytes(old.path(name)).splitlines())
        if not new.path(name).exists() or not before <= set(table_bytes(new.path(name)).splitlines()):
            raise UserError(
                f"{old.folder} is published, and this would change or drop rows of {name}.csv. "
                "Publish under another name or, if the old rows are wrong, give --replace."
            )


def _with_estimates(folder: Path, analysis: Analysis, rows: list[Path]) -> dict[str, object]:
    estimates = compute_estimates(read_tables(rows), analysis)
    write_tables(estimates, folder)
    return {"analysis": analysis, "rows": [path.stem for path in rows], "estimates": sorted(estimates)}


def _freeze_printed(study: str, table: Path, folder: Path) -> Part:
    analysis, rows = Analysis(study=study, kind="printed"), folder / f"{study}_printed.csv"
    try:
        write_table(analysis_of(analysis).audited(read_table(table)), rows)
        return Part.model_validate(_with_estimates(folder, analysis, [rows]))
    except (KeyError, ValueError) as error:
        raise UserError(
            f"{table} is not laid out like evidence/printed/{rows.name} ({error!r}). Start from that file."
        ) from error


def _freeze_study(results: Path, analysis: Analysis, folder: Path, stored: Stored | None = None) -> Part:
    gathered = stored.rows if stored else results / "rows"
    lineage = _lineage(gathered, results)
    config = Run.model_validate(lineage[gathered].settings)
    if stand_ins := [name for name, model in config.models.items() if model.get("stand_in")]:
        raise UserError(f"{results} used the stand-in '{stand_ins[0]}', so it is no evidence. Run it on a real model.")
    (folder / RECEIPTS).mkdir(exist_ok=True)
    for made, receipt in lineage.items():
        shutil.copyfile(made / RECEIPT, folder / RECEIPTS / f"{receipt.name}.json")
    rows = [Path(shutil.copyfile(path, folder / path.name)) for path in sorted(gathered.glob("*.csv"))]
    hashes = {
        f"{receipt.folder}/{name}": left_behind(made).get(name) or md5(made / name)
        for made, receipt in lineage.items()
        if receipt.step != "fetch" and config.scale != RELEASE
        for name in receipt.outputs
    }
    fields = _with_estimates(folder, analysis, rows) | {"config": config, "dvc": hashes}
    if stored:
        fields |= {"outputs": {path: stored.outputs[path] for path in sorted(hashes.keys() & stored.outputs)}}
        fields |= {"progress": stored.progress}
    return Part.model_validate(fields)


def _lineage(folder: Path, results: Path) -> dict[Path, Receipt]:
    """The receipt of every job behind `folder`. Each must be whole, and be what the next one read."""
    remedy = (
        f"Finish it with `./run {results.name} --config scale={results.parent.name}`, which keeps what is finished."
    )
    if results.parent.name == RELEASE:
        remedy = "Finish it with `./run reanalysis`."
    # Receipts name their inputs from the folder that holds results/.
    root = results.parent.parent.parent
    found: dict[Path, Receipt] = {}
    waiting: list[tuple[Path, dict[str, str] | None]] = [(folder, None)]
    while waiting:
        folder, as_read = waiting.pop()
        if not (folder / RECEIPT).exists():
            raise UserError(f"{results} is unfinished: {folder} has no receipt. {remedy}")
        receipt = found.get(folder) or read_receipt(folder / RECEIPT)
        if as_read not in (None, receipt.outputs):
            raise UserError(f"{results} is unfinished: {folder} was made again after it was used. {remedy}")
        if folder in found:
            continue
        for name, sha256 in receipt.outputs.items():
            if name in left_behind(folder):
                continue
            if not (folder / name).is_file() or hash_file(folder / name) != sha256:
                raise UserError(f"{folder / name} is missing, or is not what its step wrote. {remedy}")
        found[folder] = receipt
        for given in (given for inputs in receipt.inputs.values() for given in inputs if given.recipe):
            # Sources are pinned by the config, and a clone need not have fetched them.
            if (root / given.path).is_relative_to(results) or (root / given.path / RECEIPT).exists():
                waiting.append((root / given.path, None if is_from_store(folder) else given.sha256))
    return found
