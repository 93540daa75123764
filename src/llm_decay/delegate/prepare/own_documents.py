"""Environments from a user's own documents, for a profile."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from llm_decay.core.errors import UserError
from llm_decay.core.profile import check_sizes
from llm_decay.delegate.prepare.environments import read_environments
from llm_decay.documents import catalogue
from llm_decay.documents.files import read_document

_SPARE_WORDS = ("marigold", "lantern", "quokka", "zephyr")


def environment_sizes(dataset: Path) -> list[int]:
    sizes = {entry.name: sum(map(len, entry.seed.values())) for entry in read_environments(dataset).values()}
    check_sizes(sizes, dataset.name, "environments")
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
    check_sizes({name: len(text) for name, text in documents.items()}, "--documents", "files")
    return [_environment(name, text) for name, text in documents.items()]


def _environment(name: str, text: str) -> dict[str, Any]:
    file, edits = Path(name).name, _edits(text)
    domain = inferred if (inferred := catalogue.infer(file)) in catalogue.DOMAINS else catalogue.PLAIN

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
