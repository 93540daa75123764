"""evidence/<run>/manifest.json: what a published run holds."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, Literal

from pydantic import Field, ValidationError

from llm_decay.core.code import module_file
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.layout import EVIDENCE, WORKFLOW
from llm_decay.core.runs import Analysis, Identifier, Plot, Run
from llm_decay.core.settings import Count, Name, Settings, describe
from llm_decay.sources.settings import RelativePath, Sha256
from llm_decay.studies import STUDIES

FORMAT: Final = 2
MANIFEST = "manifest.json"
CLAIMS = "claims.json"
VERDICTS = "verdicts.csv"
# From format 2. A run has a design only if one was frozen for it.
NULLS = "nulls.csv"
DESIGN = "design.yaml"

Check = Literal["recalculation", "reanalysis", "rerun"]
if TYPE_CHECKING:
    StudyName = str
else:
    StudyName = Literal[tuple(STUDIES)]
Md5 = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


class Output(Settings):
    """How a clone can get one file that a job wrote."""

    # pull: it is in store/. remake: the run's command makes it again. neither: only its makers have it.
    get: Literal["pull", "remake", "neither"]
    why: str | None = None
    # For `remake`: what its job took, with the jobs before it whose files cannot be pulled.
    seconds: float | None = None


class Progress(Settings):
    """The parts of a study's design, such as its seeds or models, in their order. The first `finished` are in."""

    parts: list[str]
    finished: Count

    @property
    def is_whole(self) -> bool:
        return self.finished == len(self.parts)

    def __str__(self) -> str:
        return f"{self.finished} of {len(self.parts)} part{'s' * (len(self.parts) > 1)}"


class Part(Settings):
    """One study's share of a run. Each table is a file in the run's folder."""

    analysis: Analysis
    rows: list[Identifier]
    estimates: list[Identifier]
    # None where the rows are the paper's own numbers.
    config: Run | None = None
    # DVC's hash of every dataset and checkpoint behind the rows, by path.
    dvc: dict[RelativePath, Md5] = Field(default_factory=dict)
    # From format 2, for a rerun that was published with its config. Where they are empty they are not written, so that
    # an older manifest that is read and written back keeps its hash.
    outputs: dict[RelativePath, Output] = Field(default_factory=dict, exclude_if=lambda outputs: not outputs)
    progress: Progress | None = Field(default=None, exclude_if=lambda progress: progress is None)

    @property
    def is_smoke(self) -> bool:
        return bool(self.config and self.config.smoke)


class Manifest(Settings):
    format: Literal[1, 2] = 1
    run: Name
    check: Check
    published: str
    commit: str | None
    # Those that made the estimates. Each receipt has its own step's.
    libraries: dict[str, str]
    parts: list[Part]
    # Every other file in the folder.
    files: dict[RelativePath, Sha256]
    # The hash of all of the above, so that damage to this file shows too.
    sha256: str = ""

    def digest(self) -> str:
        # Only what the file itself says, so that a field added by a later release leaves it as it was.
        return hash_value(self.model_dump(mode="json", exclude={"sha256"}, exclude_unset=True))

    def figures(self) -> list[Plot]:
        """A table has a figure if its study has a module of that name to draw it."""
        plots = [
            Plot(
                study=study,
                figure=table.removeprefix(f"{study}_"),
                smoke=part.is_smoke,
            )
            for part in self.parts
            for study in [part.analysis.study]
            for table in part.rows + part.estimates
            if table.startswith(f"{study}_")
        ]
        return [plot for plot in plots if module_file(plot.module)]


def read_manifest(run: Path) -> Manifest:
    path = run / MANIFEST
    try:
        fields = json.loads(path.read_bytes())
        if isinstance(fields, dict) and isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
            raise UserError(
                f"{path} has format {fields['format']}, and this llm-decay reads up to {FORMAT}. Upgrade it."
            )
        return Manifest.model_validate(fields)
    except FileNotFoundError as error:
        raise UserError(
            f"{path} is missing, so its folder is no published run. Restore that file, or "
            "give a folder that `llm-decay publish` wrote. Keep any other folder outside evidence/."
        ) from error
    except ValidationError as error:
        raise UserError(f"{path} is damaged. Restore it.\n{describe(error)}") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is damaged: it is not JSON. Restore it.") from error


def published_runs(evidence: Path) -> list[Path]:
    return sorted(path for path in evidence.glob("*") if path.is_dir() and not path.name.startswith("."))


def find_run(name: Path) -> Path | None:
    """A folder as it is given, or else a run of that name: this folder's, or one that came with the package."""
    return next(filter(Path.is_dir, (name, EVIDENCE / name, WORKFLOW / EVIDENCE / name)), None)
