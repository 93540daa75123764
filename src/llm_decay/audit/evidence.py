"""Reads a published run. It is data: tables and JSON, none of it executed or unpickled."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pandas as pd
from pydantic import TypeAdapter, ValidationError

from llm_decay.audit.claims import Claim
from llm_decay.audit.manifest import CLAIMS, VERDICTS, Manifest, Part, read_manifest
from llm_decay.audit.table_files import table_file
from llm_decay.core.derived import Derived, Maker
from llm_decay.core.errors import UserError
from llm_decay.core.receipt import Receipt, read_receipt
from llm_decay.core.runs import Analysis
from llm_decay.core.tables import Tables, read_table
from llm_decay.studies import STUDIES, analysis_of

CLAIM_LIST = TypeAdapter(list[Claim])
RECEIPTS = "receipts"


@dataclass(frozen=True)
class PublishedRun:
    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path) -> "PublishedRun":
        return cls(folder, read_manifest(folder))

    def part(self, study: str) -> Part | None:
        return next((part for part in self.manifest.parts if part.analysis.study == study), None)

    def path(self, table: str) -> Path:
        return table_file(self.folder, table)

    @cached_property
    def tables(self) -> Tables:
        """Rows and estimates alike, as they were published."""
        return {
            name: read_table(self.path(name)) for part in self.manifest.parts for name in part.rows + part.estimates
        }

    @cached_property
    def derived(self) -> Derived:
        """Those, and the tables that today's claims have made from them."""
        return with_derived(self.tables)

    @cached_property
    def receipts(self) -> dict[str, Receipt]:
        return {path.stem: read_receipt(path) for path in sorted((self.folder / RECEIPTS).glob("*.json"))}

    @cached_property
    def claims(self) -> list[Claim]:
        """The claims as they stood when the run was published."""
        try:
            return CLAIM_LIST.validate_json((self.folder / CLAIMS).read_bytes())
        except ValidationError as error:
            raise UserError(f"{self.folder / CLAIMS} is not a list of claims. Restore it.") from error

    @cached_property
    def verdicts(self) -> dict[tuple[str, str], str]:
        """By study and claim, those that it was published with."""
        return dict(read_table(self.folder / VERDICTS).set_index(["study", "claim"])["verdict"].items())


def _maker(table: str) -> Maker | None:
    study = STUDIES.get(table.partition("_")[0])
    return import_module(study.tables).TABLES.get(table) if study and study.tables else None


def with_derived(tables: Mapping[str, pd.DataFrame]) -> Derived:
    return tables if isinstance(tables, Derived) else Derived(tables, _maker)


def compute_estimates(rows: Tables, analysis: Analysis) -> Tables:
    """A study's estimates, and control totals, so that no number in the rows is without an effect on them."""
    totals = [
        {"table": name, "column": column, "values": values.count(), "sum": values.sum()}
        for name, table in sorted(rows.items())
        for column, values in table.select_dtypes(["number", "bool"]).items()
    ]
    estimates: Tables = analysis_of(analysis).analyse(rows)
    return estimates | {f"{analysis.study}_totals": pd.DataFrame(totals)}
