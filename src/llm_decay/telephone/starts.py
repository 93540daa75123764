"""The human texts that chains start from."""

import re
from pathlib import Path

from llm_decay.errors import UserError
from llm_decay.provenance.step import Step
from llm_decay.records import read_records, write_records
from llm_decay.telephone.settings import Starts


def prepare_starts(texts: Path, settings: Starts, step: Step) -> None:
    """Write starts.jsonl, with a name and a text on each line."""
    starts: dict[str, str] = {}
    for number, record in enumerate(read_records(texts, [settings.text_column]), start=1):
        name, text = record.text("name") or f"text{number}", record.text(settings.text_column)
        if name in settings.leave_out:
            continue
        if name in starts:
            raise UserError(f"{record.where}: the name '{name}' is taken. Give each text its own.")
        if not text:
            raise UserError(f"{record.where}: the text is empty. Fill it in, or remove the row.")
        starts[name] = shorten(text, settings.max_characters)
    if not starts:
        raise UserError(f"{texts.name} holds no starting text. Add at least one.")
    write_records(({"name": name, "text": text} for name, text in starts.items()), step.out / "starts.jsonl")
    step.facts["texts"] = len(starts)


def shorten(text: str, limit: int | None) -> str:
    if limit is None or len(text) <= limit:
        return text
    whole_words = re.match(r"(.*\S)\s", text[: limit + 1], flags=re.DOTALL)
    return whole_words[1] if whole_words else text[:limit]
