"""What a profile's chains of rephrasing kept of their starting texts: measures, sentences and examples."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from llm_decay.core.plurals import counted
from llm_decay.core.profile import Example, Measure, Written, said
from llm_decay.core.tables import Tables
from llm_decay.core.transcripts import Record, ending
from llm_decay.stats.measures import averaged

KEPT = "After the last rephrasing, in per cent"
INVENTED = "Chains that end with something invented, in per cent"
REPLIES = "Rephrasings, in per cent"
_TASK = "rephrase"
# Above this per cent of copies, the sentences warn that they flatter the model.
_MANY_COPIES = 20


def _item(experiment: str, start: str) -> str:
    return str(start) if experiment == "main" else f"{experiment}/{start}"


def _rephrasings(meanings: pd.DataFrame) -> pd.DataFrame:
    rows = meanings[meanings["task"] == _TASK]
    return rows.set_axis(list(map(_item, rows["experiment"], rows["start"])))


def _percent(values: pd.Series) -> pd.Series:
    return 100 * values.astype(float).groupby(level=0).mean()


def of_meaning(meanings: pd.DataFrame, generations: int) -> Iterator[Measure]:
    """A chain that ended early has no last text. It counts against the last measure alone."""
    rows = _rephrasings(meanings)
    last, replies = rows[rows["generation"] == generations], rows[rows["generation"] > 0]
    yield averaged(KEPT, "meaning kept", _percent(last["meaning"].clip(0, 1)), "higher", True, headline=True)
    for kind in ("numbers", "names"):
        share = last[f"{kind}_kept"] / last[kind].where(last[kind] > 0)
        yield averaged(KEPT, f"{kind} kept", _percent(share), "higher", True, headline=kind == "numbers")
    for kind in ("numbers", "names"):
        yield averaged(INVENTED, kind, _percent(last[f"{kind}_invented"] > 0), "lower", True)
    copies = _percent(replies["copied"])
    yield averaged(REPLIES, "copies of an earlier text", copies, "lower", True, headline=True, guard=True)
    yield averaged(REPLIES, "loops", _percent(replies["loops"]), "lower", True)
    written = (rows["generation"] > 0).groupby(level=0).sum() / (rows["generation"] == 0).groupby(level=0).sum()
    yield averaged(REPLIES, "written", 100 * written / generations, "higher", True)


def findings_of(measures: list[Measure], generations: int) -> list[str]:
    found = {one.name: one for one in measures if one.estimate is not None}
    if "meaning kept" not in found:
        return ["No chain of rephrasing reached its end, so nothing can be said of meaning."] * bool(measures)
    shares = {name: said(one, 0, "%") for name, one in found.items()}
    kept = [f"{shares[f'{kind} kept']} of its {kind}" for kind in ("numbers", "names") if f"{kind} kept" in found]
    lines = [
        f"After {counted(generations, 'rephrasing')}, a text scores {said(found['meaning kept'])} of 100 for likeness "
        f"in meaning to its start{', and keeps ' * bool(kept)}{' and '.join(kept)}.",
        f"{shares['numbers']} of those texts have a number that their start did not, and {shares['names']} a name.",
    ]
    copies, loops = found["copies of an earlier text"], found["loops"]
    if copies.estimate or loops.estimate:
        warning = " A copy loses nothing, so the figures above flatter it." * ((copies.estimate or 0) > _MANY_COPIES)
        lines.append(f"{shares[copies.name]} of its rephrasings are mere copies, and {shares['loops']} loop.{warning}")
    return lines


def chain_examples(tables: Tables, written: Written) -> dict[str, Example]:
    """Each chain of rephrasing, scored by the meaning that its last usable text keeps."""
    if "telephone_meanings" not in tables:
        return {}
    ends = _rephrasings(tables["telephone_meanings"]).sort_values("generation").groupby(level=0).last()
    chains: dict[str, list[Record]] = defaultdict(list)
    for link in written("chains.jsonl"):
        if link["task"] == _TASK and link["repeat"] == 0:
            chains[_item(link["experiment"], link["start"])].append(link)
    return {item: _example(ends.loc[item], links) for item, links in chains.items()}


def _example(end: pd.Series, links: list[Record]) -> Example:
    passages = {"Starting text": links[0]["text"]}
    passages |= {f"Rephrasing {link['generation']}": link["text"] for link in [*links[1:3], links[-1]]}
    # A chain that ended at once has only its start, which is no achievement.
    score = 100 * max(end["meaning"], 0) if end["generation"] else float("nan")
    counts = [f"{end[f'{kind}_kept']} of {end[kind]} {kind}" for kind in ("numbers", "names") if end[kind]]
    note = ", ".join([f"meaning {score:.0f}", *counts]) if end["generation"] else "no usable reply"
    return Example.of(score, note + ending(links[-1]["status"]), passages)
