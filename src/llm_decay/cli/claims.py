"""Where the commands find studies, claims and published runs."""

from pathlib import Path
from typing import Any

import click

from llm_decay.core.errors import UserError
from llm_decay.core.layout import CONFIG, EVIDENCE, WORKFLOW

_CLAIMS = Path("config", "claims")


class _Studies(click.Choice):
    """The list is read when it is first needed, so that --help answers at once."""

    def __init__(self, papers_only: bool) -> None:
        self._papers_only, self.case_sensitive = papers_only, True

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from llm_decay.studies import PAPERS, STUDIES

        return PAPERS if self._papers_only else tuple(STUDIES)


STUDY, PAPER = _Studies(papers_only=False), _Studies(papers_only=True)


def evidence() -> Path:
    """This folder's published runs, or else those that came with the package."""
    return EVIDENCE if EVIDENCE.is_dir() else WORKFLOW / EVIDENCE


def run_folder(name: str) -> Path:
    for folder in (Path(name), evidence() / name):
        if folder.is_dir():
            return folder
    raise UserError(f"There is no run '{name}'. Give a published run's folder, or its name in {EVIDENCE}/.")


def config_folder() -> Path:
    return _CLAIMS.parent if _CLAIMS.is_dir() else CONFIG


def all_papers() -> list[Any]:
    from llm_decay.audit.claims import load_papers

    return load_papers(config_folder() / "claims")


def recorded_worlds() -> Any:
    """The audit has drawn the published runs' null worlds already, so a few of each are enough."""
    from llm_decay.audit.manifest import NULLS
    from llm_decay.audit.worlds import Worlds

    return Worlds(Path("audit", NULLS), sample=3)


def all_claims() -> list[Any]:
    return [claim for paper in all_papers() for claim in paper.claims]


def named_claim(study: str, name: str) -> Any:
    found = [claim for claim in all_claims() if (claim.study, claim.id) == (study, name)]
    if not found:
        raise UserError(f"{study} has no claim '{name}'. audit/claims.csv lists them.")
    return found[0]
