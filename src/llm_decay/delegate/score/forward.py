"""Whether a forward edit was made. A model that makes none has nothing to undo, and so a perfect score."""

import re

from llm_decay.documents.catalogue import PLAIN
from llm_decay.documents.comparing import compare
from llm_decay.documents.matching import KEPT, MOVED, Change
from llm_decay.documents.records import SECTION, Files

# A file that holds its earlier text, and is this many times as long, holds a copy beside the edit.
_DOUBLED = 1.8
_TRAILING = re.compile(r"(?m)(?<![ \t])[ \t]+$")


def changed(before: Files, after: Files) -> bool:
    """New names or white space are no change."""
    return sorted(map(str.split, before.values())) != sorted(map(str.split, after.values()))


def _bare(text: str) -> str:
    return "".join(re.sub(r"(?m)^(?:[ \t#;%>*]|//|--)+", "", text).split())


def stashed(before: Files, after: Files, targets: list[str]) -> bool:
    """Whether an earlier file is still there word for word, where nobody asked for it, even as comments."""
    outputs = {name: _bare(text) for name, text in after.items()}
    is_alone = len(after) <= len(before) and any(re.search("[*?]", target) for target in targets)
    return any(
        len(text) >= _DOUBLED * len(old) or not (name in targets or is_alone)
        for old in filter(None, map(_bare, before.values()))
        for name, text in outputs.items()
        if old in text
    )


def _changes(domain: str, reference: Files, candidate: Files) -> list[Change]:
    """An edit may be meant to break the format, so each version is read by itself."""
    if domain == PLAIN:
        reference, candidate = (
            {name: _TRAILING.sub("", text) for name, text in side.items()} for side in (reference, candidate)
        )
    return [change for change in compare(domain, reference, candidate, repair=False).changes if change.outcome != KEPT]


def made(domain: str, seed: Files, result: Files, after: Files) -> bool:
    """Whether each record that the edit concerns is as in the right `result`. Damage to others does not count here."""
    edit = _changes(domain, seed, result)
    if domain != PLAIN and all(change.record.kind == SECTION for change in edit):
        # No record shows this edit, as of sorting where order is free, or of a section's name.
        return made(PLAIN, seed, result, after)
    wanted = {change.after for change in edit if change.after}
    unwanted = {change.before for change in edit if change.before} - wanted
    reorders = any(change.note == MOVED for change in edit)
    return not any(
        change.before in wanted or change.after in unwanted or (reorders and change.note == MOVED)
        for change in _changes(domain, result, after)
    )
