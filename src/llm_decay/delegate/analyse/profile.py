"""A profile's relays. The same functions read a published run."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import unified_diff
from itertools import islice
from typing import Any

import pandas as pd

from llm_decay.core.hashing import hash_value
from llm_decay.core.plurals import counted
from llm_decay.core.profile import NONE_BESIDE, Example, Measure, Others, Written, add_references, agree, said
from llm_decay.core.runs import MODEL
from llm_decay.core.tables import Tables
from llm_decay.core.transcripts import Record, ending
from llm_decay.delegate.settings import DO_NOTHING, MAIN
from llm_decay.models.statuses import overall_shares
from llm_decay.stats.measures import averaged

_FINISHED = "finished"
_NAMES = {"score": "document kept", "earned": "kept, if the edit was made", "edit attempted": "edit attempted"}


def of_relays(tables: Tables, model: str, environments: list[str], trip: int, is_last: bool) -> Iterator[Measure]:
    """After one round trip. Only the last counts in a release check."""
    title = f"After {'the last round trip' if is_last else f'round trip {trip}'}, in per cent"
    rows = tables["delegate_relays"]
    rows = rows[(rows["model"] == model) & (rows["condition"] == MAIN) & rows["environment"].isin(environments)]
    rows = rows[rows["interaction"].isin([2 * trip - 1, 2 * trip])]
    for measure, name in _NAMES.items():
        values = 100 * rows[rows["measure"] == measure].groupby("environment")["value"].mean()
        # Doing nothing keeps a document whole, so the first is never read without the others.
        marks = {"headline": is_last and measure != "edit attempted", "guard": measure == "edit attempted"}
        yield averaged(title, name, values, "higher" if is_last else None, True, **marks)


def of_survival(steps: pd.DataFrame, round_trips: int) -> Measure:
    """A relay that ends in its first round trip has no score, so the scores alone would not miss it."""
    rows = steps[steps["condition"] == MAIN]
    is_last = (rows["interaction"] == 2 * round_trips) & (rows["status"] == "ok")
    reached = 100.0 * is_last.groupby(rows["environment"]).any()
    return averaged("Relays, in per cent", _FINISHED, reached, "higher", True)


def of_breakage(tables: Tables, model: str) -> Iterator[Measure]:
    rows = tables["delegate_remains"]
    rows = rows[rows["model"] == model].assign(value=100 * rows["value"])
    for outcome in ("altered", "missing", "invented"):
        values = rows[rows["measure"] == outcome].groupby("environment")["value"].mean()
        yield averaged("What became of the records, in per cent", outcome, values, None, True)
    for domain, own in rows[rows["measure"] == "kept"].groupby("domain"):
        values = own.groupby("environment")["value"].mean()
        yield averaged("Records kept in each format, in per cent", domain, values, None, True)


def _findings(measures: list[Measure], round_trips: int) -> list[str]:
    last = {found.name: found for found in measures if found.better and found.estimate is not None}
    if "document kept" not in last:
        return ["No relay finished a round trip, so nothing can be said of its edits."]
    _, earned, attempted = (last.get(name) for name in _NAMES.values())
    trips, kept = counted(round_trips, "round trip"), said(last["document kept"], 0, "%")
    lines = [f"After {trips} of making an edit and undoing it, {kept} of a document is intact."]
    if earned and attempted:
        lines.append(
            f"It attempted {said(attempted, 0, '%')} of the last edits. Counting only edits that it made as asked, "
            f"{said(earned, 0, '%')} is intact."
        )
    if last[_FINISHED].estimate != 100:
        finished = said(last[_FINISHED], 0, "%")
        lines.append(f"{finished} of the relays reached their end. The others met a reply that was cut off or lost.")
    return lines


def examples(tables: Tables, written: Written) -> dict[str, Example]:
    """Each document's relay, scored by how much of it is intact at the end."""
    environments = {one["name"]: one for one in written("environments.jsonl")}
    steps = tables["delegate_steps"]
    scores = steps[steps["condition"] == MAIN].groupby("environment")["score"].last()
    relays: dict[str, list[Record]] = defaultdict(list)
    for interaction in written("relays.jsonl"):
        relays[interaction["environment"]].append(interaction)
    return {name: _example(environments[name], relay, 100 * scores[name]) for name, relay in relays.items()}


def _example(environment: Record, relay: list[Record], score: float) -> Example:
    edits = {pair["name"]: pair for pair in environment["edits"]}
    asked = [f"{one['interaction']}. {edits[one['edit']][one['direction']]['text']}" for one in relay]
    start, first, end = (
        "\n".join(files.values()) for files in (environment["seed"], relay[0]["files"], relay[-1]["files"])
    )
    changed = islice(unified_diff(start.splitlines(), end.splitlines(), n=0, lineterm=""), 2, None)
    passages = {
        "The document": start,
        "Instructions": "\n".join(asked),
        "After the first edit": first,
        "At the end": end,
        "Lines that went (-) and came (+)": "\n".join(line for line in changed if not line.startswith("@@")) or "none",
    }
    note = "no round trip was finished" if math.isnan(score) else f"{score:.0f}% intact"
    return Example.of(score, note + ending(relay[-1]["status"]), passages)


def section(protocol: dict[str, Any], tables: Tables, others: Others) -> dict[str, Any]:
    steps, round_trips = tables["delegate_steps"], protocol["protocol"]["round_trips"]
    environments = sorted(set(steps["environment"]))
    same = [
        (run, theirs["protocol"]["round_trips"])
        for run, theirs in others
        if theirs["environments"] is protocol["environments"] is None
        and agree(theirs, protocol, "generated", "protocol", "sampling", "seed", but="per_domain round_trips")
    ]
    # A longer relay is also read where a published one ended.
    trips = sorted({round_trips, *(min(theirs, round_trips) for _, theirs in same)})

    def measure(of: Tables, model: str) -> Iterable[Measure]:
        for trip in trips:
            yield from of_relays(of, model, environments, trip, trip == round_trips)

    own = [*measure(tables, MODEL), of_survival(steps, round_trips), *of_breakage(tables, MODEL)]
    has_others = add_references(own, (run for run, _ in same), "delegate_relays", measure, DO_NOTHING)
    # The editor that does nothing hands back the seeds.
    seeds = sorted(set(steps.loc[steps["model"] == DO_NOTHING, "sha256"]))
    return {
        "method": f"The model edits each of {len(environments)} documents and then undoes the edit, for {round_trips} "
        "round trips, seeing only its last output. A model that changes nothing keeps everything, so read the "
        "second column too. A relay that has ended keeps its last score.",
        "findings": _findings(own, round_trips),
        "example": "relay",
        "unit": "documents",
        "work": hash_value([seeds, sorted(set(steps["edit"])), protocol["protocol"], protocol["sampling"]]),
        "statuses": overall_shares(steps[steps["condition"] == MAIN]),
        "measures": own,
        "beside": "The other models had the same edits, on those of these documents that their n counts. The paper's "
        "had others, and are left out."
        if has_others
        else NONE_BESIDE,
    }
