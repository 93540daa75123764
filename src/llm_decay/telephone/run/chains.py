"""Passes each text from one call of a model to the next."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from llm_decay.core.errors import UserError
from llm_decay.core.records import read_written, write_records
from llm_decay.core.step import Step
from llm_decay.models.generation import generate
from llm_decay.models.interface import Request, Status
from llm_decay.models.scheduler import Chain
from llm_decay.models.settings import Sampling
from llm_decay.telephone.run.settings import Arm, Chains, Protocol

Link = dict[str, Any]
Start = dict[str, str]
# One chain: its arm, task, starting text and repeat.
Cell = tuple[Arm, str, Start, int]

_ORDER = ("model", "experiment", "arm", "task", "start", "repeat", "generation")


def run_chains(starts: Path, weights: Path | None, settings: Chains, step: Step, more: Path | None = None) -> None:
    """Write chains.jsonl: every text of every chain, from generation 0. `more` has the starts of the `texts` arm."""
    cells = list(cells_of(settings, starts, more))
    named = (named_chain(cell, settings, settings.sampling) for cell in cells)
    replies = sum(arm.generations or settings.generations for arm, *_ in cells)
    write_chains(generate(named, replies, settings, weights, step), step)


def cells_of(protocol: Protocol, starts: Path, more: Path | None = None) -> Iterator[Cell]:
    for arm in protocol.arms:
        if (folder := more if arm.experiment == "texts" else starts) is None:
            raise UserError("The arm with more texts has none. Give their folder as --more.")
        texts = _evenly(read_written(folder / "starts.jsonl"), arm.starts)
        yield from product([arm], arm.instructions, texts, range(arm.repeats or protocol.repeats))


def _evenly(starts: list[Start], wanted: int | None) -> list[Start]:
    """A corpus lists its texts by rising targets, so these span each property too."""
    count = min(wanted or len(starts), len(starts))
    return [starts[(2 * place + 1) * len(starts) // (2 * count)] for place in range(count)]


def write_chains(chains: Iterable[list[Link]], step: Step) -> None:
    links = sorted((link for chain in chains for link in chain), key=lambda link: [link[key] for key in _ORDER])
    write_records(links, step.out / "chains.jsonl")
    first = Counter(
        (*(link[key] for key in _ORDER[:5]), link["text"])
        for link in links
        if link["generation"] == 1 and link["temperature"] > 0
    )
    # Many of these mean that the repeats are not independent.
    step.facts["first_replies_equal_to_another_repeat"] = first.total() - len(first)


def named_chain(cell: Cell, protocol: Protocol, sampling: Sampling) -> tuple[str, Chain[list[Link]]]:
    """The name seeds the chain."""
    arm, task, start, repeat = cell
    if arm.temperature is not None:
        sampling = sampling.model_copy(update={"temperature": arm.temperature})
    if arm.paragraph_tokens:
        sampling = sampling.model_copy(update={"max_new_tokens": arm.paragraph_tokens})
    if arm.generations:
        protocol = protocol.model_copy(update={"generations": arm.generations})
    labels: Link = dict(zip(_ORDER, (arm.model, arm.experiment, arm.name, task, start["name"], repeat), strict=False))
    name = "/".join(map(str, labels.values()))
    labels["temperature"] = sampling.temperature
    chain = _chain(arm.instructions[task], start["text"], labels, protocol, sampling)
    return name, _by_paragraphs(chain) if arm.paragraph_tokens else chain


def _by_paragraphs(chain: Chain[list[Link]]) -> Chain[list[Link]]:
    """The chain is given each reply up to its first blank line. One that gets that far is whole."""
    request = next(chain)
    while True:
        reply = yield request
        first, *rest = re.split(r"\n\s*\n", reply.text.lstrip(), maxsplit=1)
        if rest and reply.status in (Status.OK, Status.CUT_OFF):
            reply = replace(reply, status=Status.OK, text=first)
        try:
            request = chain.send(reply)
        except StopIteration as end:
            links: list[Link] = end.value
            return links


def _chain(instruction: str, text: str, labels: Link, protocol: Protocol, sampling: Sampling) -> Chain[list[Link]]:
    """A chain ends at an empty, refused or failed reply. Nothing takes that reply's place."""
    usable = {Status.OK, Status.CUT_OFF} if protocol.after_cut_off == "continue" else {Status.OK}
    links = [labels | {"generation": 0, "status": "start", "after_cut_off": False, "usable": True, "text": text}]
    after_cut_off = False
    for generation in range(1, protocol.generations + 1):
        reply = yield Request.of(f"{instruction}\n\n{text}", sampling)
        text = reply.text.strip()
        goes_on = reply.status in usable and bool(text)
        state = {"status": reply.status.value, "after_cut_off": after_cut_off, "usable": goes_on}
        links.append(labels | {"generation": generation, **state, "text": text})
        after_cut_off |= reply.status is Status.CUT_OFF
        if not goes_on:
            break
    return links
