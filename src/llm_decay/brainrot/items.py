"""The evaluation items, which are the same for every arm: multiple-choice questions and needles in haystacks."""

from pathlib import Path
from random import Random
from typing import Any

from llm_decay.brainrot.settings import Items, Needles
from llm_decay.errors import UserError
from llm_decay.provenance.step import Step
from llm_decay.records import Record, read_records, write_records
from llm_decay.seeds import derive_seed

NEEDLE = "needle"
_COLOURS = [
    "amber",
    "black",
    "blue",
    "copper",
    "green",
    "grey",
    "ivory",
    "olive",
    "red",
    "silver",
    "teal",
    "white",
]
_PLACES = [
    "attic",
    "barn",
    "cellar",
    "dock",
    "garage",
    "hall",
    "kitchen",
    "library",
    "mill",
    "office",
    "shed",
    "tower",
]
_THINGS = ["box", "cabinet", "case", "chest", "door", "drawer", "gate", "locker", "safe", "trunk"]
_WORDS_PER_SENTENCE = 9


def prepare_items(questions: list[Path], settings: Items, step: Step) -> None:
    """Write one <task>.jsonl for each file of questions, and needle.jsonl."""
    if NEEDLE in settings.tasks:
        raise UserError(f"'{NEEDLE}' is the retrieval task's name. Give the entry in brainrot.questions another.")
    for task, source in zip(settings.tasks, questions, strict=True):
        found = [_question(*entry) for entry in enumerate(read_records(source, ["query", "choices", "gold"]))]
        if not found:
            raise UserError(f"{source.name} holds no question. Add some, or leave {task} out of brainrot.questions.")
        wanted = settings.questions_per_task or len(found)
        if len(found) < wanted:
            raise UserError(
                f"{task} has {len(found)} questions, and {wanted} are wanted. Lower brainrot.questions_per_task."
            )
        write_records(Random(derive_seed(settings.seed, task)).sample(found, wanted), step.out / f"{task}.jsonl")
    needles = (needle(number, settings.needles, settings.seed) for number in range(settings.needles.items))
    write_records(needles, step.out / f"{NEEDLE}.jsonl")


def _question(number: int, record: Record) -> dict[str, Any]:
    choices, gold = record.get("choices"), record.count("gold")
    if not isinstance(choices, list) or len(choices) < 2 or gold >= len(choices):
        raise UserError(
            f"{record.where}: `choices` must list two or more answers, and `gold` count from 0 to the right one."
        )
    question = record.text("query").removeprefix("Question:").strip()
    if not question:
        raise UserError(f"{record.where}: the query is empty. Fill it in, or remove the row.")
    return {
        "item": f"q{number}",
        "prompt": f"Question: {question}\nAnswer:",
        "choices": list(map(str, choices)),
        "gold": gold,
    }


def needle(number: int, settings: Needles, seed: int) -> dict[str, Any]:
    """One code is asked for among many like it, as in RULER's tasks whose haystack is made of decoy needles."""
    locks = [f"{colour} {place} {thing}" for colour in _COLOURS for place in _PLACES for thing in _THINGS]
    count = max(2, settings.haystack_words // _WORDS_PER_SENTENCE)
    if count > len(locks):
        raise UserError(f"A haystack holds at most {len(locks) * _WORDS_PER_SENTENCE:,} words. Lower haystack_words.")
    random = Random(derive_seed(seed, NEEDLE, number))
    codes = dict(zip(random.sample(locks, count), random.sample(range(10_000, 100_000), count), strict=True))
    asked = random.choice(list(codes))
    haystack = " ".join(f"The code for the {lock} is {code}." for lock, code in codes.items())
    return {
        "item": f"n{number}",
        "prompt": f"{haystack}\n\nWhat is the code for the {asked}?",
        "opening": f"The code for the {asked} is",
        "answer": str(codes[asked]),
    }
