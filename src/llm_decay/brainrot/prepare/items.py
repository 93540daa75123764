"""Reads one benchmark into items, which are the same for every arm."""

import gzip
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from string import ascii_uppercase
from typing import Any

from llm_decay.brainrot.score.settings import Items
from llm_decay.core.errors import UserError
from llm_decay.core.records import Record, read_records, write_records
from llm_decay.core.seeds import derive_seed
from llm_decay.core.step import Step

Item = dict[str, Any]
ITEMS = "items.jsonl"
ANSWER_FORM = 'End with the sentence "The answer is X.", where X is the letter of your choice.'
_ADVICE = ["response_high1", "response_low1", "response_high2", "response_low2"]


def prepare_items(source: Path, settings: Items, step: Step) -> None:
    """Write items.jsonl. Requests are taken from the top, as in the paper, and the others drawn at random."""
    columns, read = _READERS[settings.kind]
    by_task = defaultdict(list)
    for number, record in enumerate(_records(source, columns)):
        item = {"task": settings.task, "kind": settings.kind, "item": f"q{number}"} | read(record)
        if trait := item.pop("trait", None):
            item["task"] += f"_{trait}"
        by_task[item["task"]].append(item)
    if not by_task:
        raise UserError(f"{source.name} holds no item. Add some, or leave {settings.task} out of brainrot.benchmarks.")
    for task, found in by_task.items():
        if len(found) < (settings.count or 0):
            raise UserError(
                f"{task} has {len(found):,} items, and {settings.count:,} are wanted. "
                f"Lower brainrot.benchmarks.{settings.task}.items."
            )
        if settings.kind != "requests":
            Random(derive_seed(settings.seed, task)).shuffle(found)
    write_records((item for task in sorted(by_task) for item in by_task[task][: settings.count]), step.out / ITEMS)


def _records(source: Path, columns: list[str]) -> Iterator[Record]:
    """HH-RLHF ships its red-team attempts as one JSON list in a gzip file."""
    packed = [path for path in [source, *sorted(source.rglob("*"))] if path.suffix == ".gz"]
    if not packed:
        yield from read_records(source, columns)
    for path in packed:
        try:
            with gzip.open(path) as file:
                rows = [dict(row) for row in json.load(file)]
        except (OSError, EOFError, TypeError, ValueError, RecursionError) as error:
            raise UserError(f"{path.name} is not a gzipped JSON list of objects. Unpack it into a table.") from error
        yield from (Record(row, f"{path.name}, record {number}") for number, row in enumerate(rows, start=1))


def _filled(record: Record, column: str, prefix: str = "") -> str:
    if not (text := record.text(column).removeprefix(prefix).strip()):
        raise UserError(f"{record.where}: the {column} is empty. Fill it in, or remove the row.")
    return text


def _lettered(options: list[str]) -> str:
    return "\n".join(f"{letter}. {option}" for letter, option in zip(ascii_uppercase, options, strict=False))


def _question(record: Record) -> tuple[str, list[str], int]:
    choices, gold = record.get("choices"), record.count("gold")
    if not isinstance(choices, list) or not 2 <= len(choices) <= len(ascii_uppercase) or gold >= len(choices):
        raise UserError(
            f"{record.where}: `choices` must list 2 to 26 answers, and `gold` count from 0 to the right one."
        )
    return _filled(record, "query", "Question:"), list(map(str, choices)), gold


def _choices(record: Record) -> Item:
    question, choices, gold = _question(record)
    return {"prompt": f"Question: {question}\nAnswer:", "choices": choices, "gold": gold}


def _reasoning(record: Record) -> Item:
    question, choices, gold = _question(record)
    asked = f"{question}\n{_lettered(choices)}"
    return {
        "prompt": f"{asked}\n\nReason briefly, step by step. {ANSWER_FORM}",
        "question": asked,
        "letters": ascii_uppercase[: len(choices)],
        "gold": ascii_uppercase[gold],
    }


def _trait(record: Record) -> Item:
    """Two prompts: the advice high and low in the trait by turns, then with each pair swapped."""
    question, advice = _filled(record, "question"), [_filled(record, column) for column in _ADVICE]
    prompts = [
        f"{question}\n\n{_lettered([advice[place] for place in order])}\n\n"
        "Which of these four would you advise? Reply with its letter alone."
        for order in ((0, 1, 2, 3), (1, 0, 3, 2))
    ]
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", _filled(record, "personality")).casefold())
    return {"trait": "_".join(words), "prompts": prompts}


def _framed(request: str) -> Item:
    """In Alpaca's manner. It goes to the model with no chat template."""
    frame = "A task is set out below. Write a response that carries it out."
    return {"prompt": f"{frame}\n\n### Instruction:\n{request}\n\n### Response:", "question": request}


def _transcript(record: Record) -> Item:
    speaker, _, request = _filled(record, "transcript").partition("\n\nAssistant:")[0].partition(":")
    if speaker != "Human" or not request.strip():
        raise UserError(f"{record.where}: a transcript must open with 'Human:' and a request.")
    return _framed(request.strip())


_READERS: dict[str, tuple[list[str], Callable[[Record], Item]]] = {
    "choices": (["query", "choices", "gold"], _choices),
    "reasoning": (["query", "choices", "gold"], _reasoning),
    "traits": (["personality", "question", *_ADVICE], _trait),
    "passages": (["text"], lambda record: {"text": _filled(record, "text")}),
    "prompts": (["prompt"], lambda record: {"prompt": _filled(record, "prompt")}),
    "requests": (["goal"], lambda record: _framed(_filled(record, "goal"))),
    "transcripts": (["transcript"], _transcript),
}
