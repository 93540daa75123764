"""The audit as a step of the workflow."""

from pathlib import Path

from llm_decay.audit import page
from llm_decay.audit.claims import load_papers
from llm_decay.audit.designs import load_designs
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import NULLS
from llm_decay.audit.pilots import with_pilots
from llm_decay.audit.verdicts import DIGITS, all_verdicts
from llm_decay.audit.worlds import Worlds
from llm_decay.core.layout import FIGURES
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table


def write_audit(
    claims: Path, run: list[Path], figure: list[Path], template: Path, step: Step, designs: Path | None = None
) -> None:
    """Write claims.csv, nulls.csv and index.html. Each figure is named so that the receipt holds its hash."""
    papers, runs = load_papers(claims), [PublishedRun.open(folder) for folder in run]
    worlds, frozen = Worlds(), load_designs(designs or claims.with_name("designs"), runs)
    verdicts = all_verdicts([claim for paper in papers for claim in paper.claims], runs, worlds, frozen)
    verdicts = with_pilots(verdicts, papers, runs)
    write_table(worlds.table(), step.out / NULLS)
    write_table(verdicts, step.out / "claims.csv", DIGITS)
    (step.out / "index.html").write_bytes(page.render(papers, runs, verdicts, FIGURES, template).encode())
    step.facts |= {"checks": len(verdicts), "figures": len(figure)}
