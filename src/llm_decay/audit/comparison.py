"""Two runs side by side: claim by claim, then what differed in how they were made."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pandas as pd

from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.verdicts import run_verdicts
from llm_decay.audit.wording import number, with_interval

_ABSENT = "-"


def compare_claims(first: PublishedRun, second: PublishedRun) -> pd.DataFrame:
    """Where both runs made the same kind of check, both are held to the first one's form of each claim."""
    shared = {}
    if first.manifest.check == second.manifest.check:
        shared = {(claim.study, claim.id): claim for claim in [*second.claims, *first.claims]}
    sides = []
    for run in (first, second):
        verdicts = run_verdicts(shared.values() or run.claims, run).set_index(["study", "claim"])
        shown = {
            key: (number(row["paper_value"]), with_interval(row), row["verdict"]) for key, row in verdicts.iterrows()
        }
        sides.append(shown)
    rows = []
    for key in dict.fromkeys([*sides[0], *sides[1]]):
        a, b = (side.get(key, (_ABSENT,) * 3) for side in sides)
        rows.append([*key, b[0] if a[0] == _ABSENT else a[0], *a[1:], *b[1:]])
    return pd.DataFrame(rows, columns=["study", "claim", "paper", "A", "A's verdict", "B", "B's verdict"])


def compare_making(first: PublishedRun, second: PublishedRun) -> pd.DataFrame:
    """Each setting, model, source, library, commit or device that is not the same in the studies that both have."""
    studies = [part.analysis.study for part in first.manifest.parts if second.part(part.analysis.study)]
    a, b = (dict(_flatten("", _making(run, studies))) for run in (first, second))
    rows = [[key, a.get(key, _ABSENT), b.get(key, _ABSENT)] for key in sorted({*a, *b}) if a.get(key) != b.get(key)]
    return pd.DataFrame(rows, columns=["what", "A", "B"])


def _making(run: PublishedRun, studies: list[Any]) -> dict[str, Any]:
    used: dict[str, set[str]] = defaultdict(set)
    for name, version in run.manifest.libraries.items():
        used[f"published_with.{name}"].add(version)
    for receipt in run.receipts.values():
        facts = {
            "commit": receipt.commit,
            "device": receipt.facts.get("device"),
            "processor": receipt.hardware.get("processor"),
        }
        for name, value in (
            facts | {f"library.{name}": version for name, version in receipt.libraries.items()}
        ).items():
            used[name] |= {str(value)} if value else set()
    configs = {study: part.config.model_dump() for study in studies if (part := run.part(study)) and part.config}
    return {"check": run.manifest.check} | configs | {name: ", ".join(sorted(values)) for name, values in used.items()}


def _flatten(prefix: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flatten(f"{prefix}.{key}" if prefix else key, inner)
    else:
        yield prefix, str(value)
