"""A book or a speech as a corpus."""

import re
from pathlib import Path

from llm_decay.core.errors import UserError
from llm_decay.core.hashing import files_of
from llm_decay.telephone.run.settings import Paragraphs


def paragraphs_of(source: Path, wanted: Paragraphs) -> list[str]:
    """Those of a text file, or of each in a folder, with their lines joined."""
    found = []
    for name, path in files_of(source).items():
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            raise UserError(f"{name} is not UTF-8 text. Save it as UTF-8 and try again.") from error
        found += [" ".join(part.split()) for part in re.split(r"\n\s*\n" if wanted.wrapped else "\n", text)]
    return [text for text in found if wanted.shortest <= len(text) <= wanted.longest]
