"""Reads a published run. It is data: tables and JSON, none of it executed or unpickled."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from llm_decay.audit.claims import Claim
from llm_decay.audit.manifest import CLAIMS, Manifest, Part, read_manifest
from llm_decay.errors import UserError
from llm_decay.provenance.receipt import Receipt, read_receipt
from llm_decay.tables import Tables, read_table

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
        return self.folder / f"{table}.csv"

    @cached_property
    def tables(self) -> Tables:
        """Rows and estimates alike, as they were published."""
        return {
            name: read_table(self.path(name)) for part in self.manifest.parts for name in part.rows + part.estimates
        }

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
