"""Every file of the site, from the evidence, its figures and the claims."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from llm_decay.audit import addresses, nulls, wording
from llm_decay.audit.changes import BETWEEN
from llm_decay.audit.claims import Claim, Number, Paper, Test
from llm_decay.audit.contrasts import rows_used
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.pilots import counted
from llm_decay.audit.rule import NOT_TESTED
from llm_decay.audit.site import explaining
from llm_decay.audit.site.cases import Transcripts
from llm_decay.audit.site.figures import figures_of
from llm_decay.audit.site.rows import rows_of
from llm_decay.audit.site.templating import TEMPLATES, templates_in
from llm_decay.audit.summaries import Summary, load_summaries, pieces
from llm_decay.audit.worlds import HIGHEST_RATE

_TALLIED = ["study", "owner", "check", "run", "verdict", "later_changes"]


@dataclass(frozen=True)
class Entry:
    """A claim, with its rows of the table of verdicts. Those that a later run has replaced come last."""

    claim: Claim
    paper: Paper
    summary: Summary
    checks: list[dict[str, Any]]

    @property
    def counted(self) -> list[dict[str, Any]]:
        return [check for check in self.checks if check["counts"]]

    @property
    def plain(self) -> str:
        return self.summary.headlines.get(self.claim.id, self.claim.statement)

    @property
    def words(self) -> str:
        tests = self.claim.tests().values()
        measures = dict.fromkeys(f"{test.measure} {getattr(test, 'unit', '')}" for test in tests)
        return " ".join([self.claim.statement, self.claim.source, *measures])


class Site:
    def __init__(
        self,
        papers: list[Paper],
        runs: Sequence[PublishedRun],
        verdicts: pd.DataFrame,
        figures: Path,
        summaries: Path,
        templates: Path = TEMPLATES,
    ) -> None:
        verdicts = verdicts if "pilot_for" in verdicts else verdicts.assign(pilot_for=None)
        self._runs = {run.manifest.run: run for run in runs}
        self._figures = {name: figures_of(run, figures) for name, run in self._runs.items()}
        self._transcripts: dict[str, Transcripts] = {}
        self._summaries = load_summaries(summaries, papers, runs, verdicts)
        marked = verdicts.assign(counts=verdicts.index.isin(counted(verdicts).index)).to_dict("records")
        marked.sort(key=lambda row: (not row["counts"], list(explaining.CHECKS).index(row["check"])))
        self._entries = [
            Entry(claim, paper, self._summaries[paper.study], own)
            for paper in papers
            for claim in sorted(paper.claims, key=lambda claim: (claim.owner == "ours", not claim.headline))
            for own in [[row for row in marked if (row["study"], row["claim"]) == (claim.study, claim.id)]]
        ]
        self._engine = templates_in(templates)
        self._engine.filters |= {"pieces": pieces, "command": lambda words: shlex.join(["./run", *words])}
        self._engine.globals |= {
            "addresses": addresses,
            "checks": explaining.CHECKS,
            "meanings": explaining.MEANINGS,
            "highest_rate": HIGHEST_RATE,
            "entries": self._entries,
            "papers": papers,
            "summaries": self._summaries,
            "runs": self._runs,
            "figures": self._figures,
        }

    def front_page(self) -> str:
        rows = pd.DataFrame([row for entry in self._entries for row in entry.counted], columns=_TALLIED)
        reruns = rows[(rows["check"] == "rerun") & (rows["owner"] == "paper")]
        made = reruns[reruns["verdict"] != NOT_TESTED]
        tallies = {study: wording.tally(own) for study, own in reruns.groupby("study")}
        return self._page("index.html", tallies=tallies, made=len(made), flagged=made["later_changes"].count())

    def files(self) -> Iterator[tuple[str, bytes]]:
        yield "index.html", self.front_page().encode()
        for name in ("claims.html", "method.html", "site.css", "site.js"):
            yield name, self._page(name).encode()
        for entry in self._entries:
            claim, checks = entry.claim, [self._check(entry, row) for row in entry.checks]
            page = self._page("claim.html", "../", entry=entry, shown=checks, **_terms(entry, checks))
            yield addresses.claim_page(claim.study, claim.id), page.encode()
            yield from (
                (addresses.rows_file(claim.study, claim.id, check["run"]), check["rows"].csv)
                for check in checks
                if check["rows"]
            )
        for name, run in self._runs.items():
            done = {part.analysis.study: self._done(run, part.analysis.study) for part in run.manifest.parts}
            yield addresses.run_page(name), self._page("run.html", "../", name=name, run=run, done=done).encode()
            yield from ((figure.file, figure.svg) for figure in self._figures[name].values())

    def _page(self, template: str, root: str = "", **given: Any) -> str:
        return self._engine.get_template(template).render(root=root, **given)

    def _done(self, run: PublishedRun, study: str) -> str:
        said = self._summaries[study].runs if study in self._summaries else {}
        return said.get(run.manifest.run) or explaining.described(run, study)

    def _check(self, entry: Entry, row: dict[str, Any]) -> dict[str, Any]:
        claim = entry.claim
        test, run = claim.tests().get(row["check"]), self._runs.get(row["run"])
        shown = row | dict.fromkeys(("done", "rows", "drawing", "progress"))
        shown |= {
            "test": test,
            "gist": explaining.gist(row),
            "why": explaining.why(test, row),
            "later": row["later_changes"].split(BETWEEN) if pd.notna(row["later_changes"]) else [],
        }
        return shown | self._made(entry, test, run, row) if test and run else shown

    def _made(self, entry: Entry, test: Test, run: PublishedRun, row: dict[str, Any]) -> dict[str, Any]:
        claim, name = entry.claim, run.manifest.run
        part, used = run.part(claim.study), rows_used(test, run.derived)
        assert part
        if name not in self._transcripts:
            self._transcripts[name] = Transcripts(run)
        of_scale = entry.paper.departures_at.get(part.config.scale, []) if part.config else []
        has_estimate = explaining.shows_estimate(test, row)
        return {
            "done": self._done(run, claim.study),
            "progress": part.progress,
            "has_estimate": has_estimate,
            "drawing": explaining.drawing_of(test, row) if has_estimate and not isinstance(test, Number) else None,
            "sample": explaining.sample_of(row),
            "null_meaning": nulls.meaning_of(claim.study, row["null"]) if pd.notna(row["null"]) else None,
            "paper_is_right": pd.notna(row["null"]) and "differs" in nulls.wrong_verdicts(claim.study, row["null"]),
            "departures": [*test.departures, *of_scale, *entry.paper.departures.get(row["check"], [])],
            "figure": self._figures[name].get((claim.study, test.figure or "")),
            "has_texts": self._transcripts[name].has_texts,
            "cases": self._transcripts[name].of(claim) if row["check"] == "rerun" else [],
            "rows": rows_of(used, test.column) if len(used) else None,
            "folder": run.folder.name,
            "sources": [run.path(table).name for table in ([test.table] if test.table in part.rows else part.rows)],
        }


def _terms(entry: Entry, checks: list[dict[str, Any]]) -> dict[str, dict[str, str]]:
    """Those that the claim itself uses, and those that only the rest of its page does."""
    first = explaining.terms_in(entry.words, entry.summary.terms)
    made = [check for check in checks if check["done"]]
    texts = [text for check in made for text in (check["why"], check["done"], *check["departures"], *check["later"])]
    texts += [f"{check['figure'].point} {check['figure'].note}" for check in made if check["figure"]]
    others = explaining.terms_in(" ".join([entry.words, *texts]), entry.summary.terms | explaining.TERMS)
    return {"terms": first, "other_terms": {term: text for term, text in others.items() if term not in first}}
