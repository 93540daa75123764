"""The human texts that chains start from."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from llm_decay.core.errors import UserError
from llm_decay.core.records import read_records, read_written, write_records
from llm_decay.core.step import Step
from llm_decay.telephone.run.settings import Cut, Starts


def prepare_starts(texts: Path | None, settings: Starts, step: Step, drawn: list[Path] = []) -> None:  # noqa: B006
    """Write starts.jsonl, with a name and a text on each line: those of a table, then those drawn from corpora."""
    starts = given_starts(texts, settings) if texts else {}
    for start in (start for folder in drawn for start in read_written(folder / "starts.jsonl")):
        if start["name"] in starts:
            raise UserError(f"Two starting texts are named '{start['name']}'. List each corpus and property once.")
        if start["name"] not in settings.leave_out:
            starts[start["name"]] = start["text"]
    if not starts:
        raise UserError(f"{texts.name if texts else 'The config'} holds no starting text. Add at least one.")
    write_records(({"name": name, "text": text} for name, text in starts.items()), step.out / "starts.jsonl")
    step.facts["texts"] = len(starts)


def given_starts(texts: Path, settings: Starts, first: int | None = None) -> dict[str, str]:
    starts: dict[str, str] = {}
    for number, record in enumerate(islice(read_records(texts, [settings.text_column]), first), start=1):
        name, text = record.text("name") or f"text{number}", record.text(settings.text_column)
        if name in settings.leave_out:
            continue
        if name in starts:
            raise UserError(f"{record.where}: the name '{name}' is taken. Give each text its own.")
        if not text:
            raise UserError(f"{record.where}: the text is empty. Fill it in, or remove the row.")
        starts[name] = text
    return dict(zip(starts, shorten_all(list(starts.values()), settings), strict=True))


def shorten_all(texts: Sequence[str], cut: Cut) -> list[str]:
    if not (cut.max_characters and cut.shortest_cut) or len(texts) < 2:
        return [shorten(text, cut.max_characters) for text in texts]
    by_length = sorted(range(len(texts)), key=lambda index: len(texts[index]))
    rise = (cut.max_characters - cut.shortest_cut) / (len(texts) - 1)
    limits = {index: cut.shortest_cut + round(rank * rise) for rank, index in enumerate(by_length)}
    return [shorten(text, limits[index]) for index, text in enumerate(texts)]


def shorten(text: str, limit: int | None) -> str:
    if limit is None or len(text) <= limit:
        return text
    whole_words = re.match(r"(.*\S)\s", text[: limit + 1], flags=re.DOTALL)
    return whole_words[1] if whole_words else text[:limit]
