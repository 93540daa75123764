"""Chains in which two models take turns."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from llm_decay.core.progress import progress
from llm_decay.core.step import Step
from llm_decay.models.generation import running
from llm_decay.models.interface import Reply, Request
from llm_decay.models.scheduler import Chain, Scheduler
from llm_decay.models.store import ReplyStore
from llm_decay.telephone.run.chains import Cell, Link, cells_of, named_chain, write_chains
from llm_decay.telephone.run.settings import MixedChains


def run_mixed(starts: Path, first: Path | None, second: Path | None, settings: MixedChains, step: Step) -> None:
    """Write chains.jsonl. `first` and `second` are the two models' weights."""
    cells = list(cells_of(settings, starts))
    with ExitStack() as stack:
        bar = stack.enter_context(progress("mixed chains", len(cells) * settings.generations, "reply"))
        schedulers = {
            writer.name: Scheduler(
                stack.enter_context(running(writer.model, weights)),
                stack.enter_context(closing(ReplyStore(step.keep / writer.name, step.recipe))),
                writer.seed,
                writer.budget,
                bar.update,
            )
            for writer, weights in zip(settings.writers, (first, second), strict=True)
        }
        write_chains(take_turns(cells, schedulers, settings), step)
    step.facts |= {name: scheduler.backend.facts | scheduler.usage.facts() for name, scheduler in schedulers.items()}


def take_turns(cells: list[Cell], schedulers: dict[str, Scheduler], settings: MixedChains) -> Iterator[list[Link]]:
    """Each chain's links. All chains advance by one generation at a time, so that each model's turns share batches."""
    chains, turns, asking = {}, {}, {}
    for cell in cells:
        name, chain = named_chain(cell, settings, settings.writers[0].sampling)
        chains[name], turns[name], asking[name] = chain, (cell[0].model, cell[0].name), next(chain)
    for generation in range(settings.generations):
        for writer, scheduler in schedulers.items():
            due = {f"{name}/{generation}": name for name in asking if turns[name][generation % 2] == writer}
            for turn, reply in scheduler.run([(turn, _ask(asking.pop(name))) for turn, name in due.items()]):
                try:
                    asking[due[turn]] = chains[due[turn]].send(reply)
                except StopIteration as end:
                    yield end.value


def _ask(request: Request) -> Chain[Reply]:
    return (yield request)
