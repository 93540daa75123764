"""The texts and documents of a profile. All are read and checked before any model is."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from llm_decay.delegate.documents import catalogue
from llm_decay.delegate.documents.files import read_document
from llm_decay.delegate.environments import read_environments
from llm_decay.errors import UserError
from llm_decay.records import read_records
from llm_decay.telephone.starts import given_starts
from llm_decay.telephone.step_settings import Starts

# A model writes each text and document out in full, again and again.
MOST_CHARACTERS = 50_000
MOST_ITEMS = 1000
_SPARE_WORDS = ("marigold", "lantern", "quokka", "zephyr")


def starting_texts(table: Path, column: str) -> list[dict[str, str]]:
    starts = given_starts(table, Starts(text_column=column, leave_out=[], max_characters=None), MOST_ITEMS + 1)
    _check_sizes({name: len(text) for name, text in starts.items()}, table.name, "texts")
    return [{"name": name, "text": text} for name, text in starts.items()]


def _check_sizes(sizes: dict[str, int], where: str, things: str) -> None:
    if not 0 < len(sizes) <= MOST_ITEMS:
        raise UserError(f"{where} has {'too many' if sizes else 'no'} {things}. Give from 1 to {MOST_ITEMS:,}.")
    if long := [name for name, size in sizes.items() if size > MOST_CHARACTERS]:
        raise UserError(f"{where}: {long[0]} has more than {MOST_CHARACTERS:,} characters, the limit. Shorten it.")


def check_corpus(corpus: Path, column: str, tokens: int) -> None:
    """Reads only as far as the text that training needs. The workflow counts the tokens exactly."""
    characters = 0
    for record in read_records(corpus, [column]):
        if (characters := characters + len(record.text(column))) >= tokens:
            return
    raise UserError(f"{corpus.name} holds {characters:,} characters, and training takes {tokens:,} tokens. Add text.")


def environment_sizes(dataset: Path) -> list[int]:
    sizes = {entry.name: sum(map(len, entry.seed.values())) for entry in read_environments(dataset).values()}
    _check_sizes(sizes, dataset.name, "environments")
    return list(sizes.values())


def environments_of(paths: list[Path]) -> list[dict[str, Any]]:
    """An environment for each file, in the layout of delegate52.jsonl."""
    documents: dict[str, str] = {}
    for name, text in (entry for path in paths for entry in read_document(path).items()):
        if name in documents:
            raise UserError(f"Two documents are called {name}. Rename one.")
        if not text.strip():
            raise UserError(f"The document {name} is empty. Leave it out.")
        documents[name] = text.rstrip("\n") + "\n"
    _check_sizes({name: len(text) for name, text in documents.items()}, "--documents", "files")
    return [_environment(name, text) for name, text in documents.items()]


def _environment(name: str, text: str) -> dict[str, Any]:
    file, edits = Path(name).name, _edits(text)
    try:
        domain = catalogue.infer(file)
    except UserError:
        domain = catalogue.PLAIN

    def state(state_id: str, prompts: dict[str, str]) -> dict[str, Any]:
        asked = [{"target_state": target, "prompt": prompt} for target, prompt in prompts.items()]
        return {"state_id": state_id, "context": [file], "prompts": asked}

    return {
        "sample_id": name,
        "sample_type": domain,
        "metadata": {"forward_results_known": True},
        "states": [
            state("basic_state", {edit: there for edit, (there, _, _) in edits.items()}),
            *(state(edit, {"basic_state": back}) for edit, (_, back, _) in edits.items()),
        ],
        "files": {f"basic_state/{file}": text} | {f"{edit}/{file}": result for edit, (_, _, result) in edits.items()},
    }


def _edits(text: str) -> dict[str, tuple[str, str, str]]:
    """Edits that suit any text: for each, the instruction, the one that undoes it, and the right result."""
    lines = text.removesuffix("\n").split("\n")
    edits = {
        "number": (
            "Start every line with its line number, a colon and a space.",
            "Remove the line number, colon and space from the start of every line.",
            "".join(f"{number}: {line}\n" for number, line in enumerate(lines, start=1)),
        )
    }
    spare = next((word for word in _SPARE_WORDS if word not in text.casefold()), None)
    words = Counter(re.findall(r"\b[^\W\d_]{3,}\b", text))
    # One that is also part of a longer word, or stands in another letter case, would make the instruction ambiguous.
    plain = (word for word, count in words.most_common() if text.casefold().count(word.casefold()) == count)
    if spare and (word := next(plain, None)):
        there, back = (f'Replace "{old}" with "{new}".' for old, new in ((word, spare), (spare, word)))
        edits["replace"] = there, back, text.replace(word, spare)
    return edits
