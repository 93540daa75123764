"""GEDCOM: a record for each person, family and source. Their ids may be renumbered."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ged4py.parser import GedcomReader

from llm_decay.documents.domain import Domain
from llm_decay.documents.ordering import barriers
from llm_decay.documents.records import Namer, Record, check_depth, each, pieces, record, squeeze

_KINDS = {"INDI": "person", "FAM": "family"}
_POINTER = re.compile(r"@[^@\s]+@")


def _entry(text: str) -> Iterator[Record]:
    clean = "".join(f"{line.lstrip()}\n" for line in text.split("\n") if line.strip())
    # The parser reads a header up to the next record.
    head, *lines, _ = GedcomReader(io.BytesIO(f"{clean}0 TRLR\n".encode()), encoding="utf-8").GedcomLines(0)
    fields, path, name = {"type": head.tag, "value": (head.value or b"").decode()}, ["value"], Namer()
    for line in lines:
        check_depth(line.level)
        given = " ".join(filter(None, [line.xref_id, (line.value or b"").decode()]))
        if line.tag in ("CONC", "CONT"):
            fields[path[line.level - 1]] += given if line.tag == "CONC" else f" \u00b6 {given}"
        else:
            path = [*path[: line.level], name(f"{path[line.level - 1]}.{line.tag}".removeprefix("value."))]
            fields[path[-1]] = given
    if head.level:
        raise ValueError(text)
    fields = {label: squeeze(given) for label, given in fields.items() if given or label != "value"}
    yield record(_KINDS.get(head.tag, "other"), head.xref_id or head.tag, fields)


def _renamed(entry: Record, names: dict[str, str], otherwise: str | None = None) -> dict[str, str]:
    return {
        label: names.get(given, otherwise or given) if _POINTER.fullmatch(given) else given
        for label, given in entry.fields.items()
    }


def _align(reference: list[Record], candidate: list[Record]) -> list[Record]:
    """Records that say the same are one, whatever their ids. People are found first, and families through them."""
    names: dict[str, str] = {}
    for _ in range(3):
        groups: defaultdict[frozenset[tuple[str, str]], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        known = {old: old for old in names.values()}
        for side, (records, found) in enumerate([(reference, known), (candidate, names)]):
            for entry in records:
                if _POINTER.fullmatch(entry.key) and entry.key not in found:
                    groups[frozenset(_renamed(entry, found, "?").items())][side].append(entry.key)
        names |= {new[0]: old[0] for old, new in groups.values() if len(old) == len(new) == 1}
    # An id that was given to another record, or that points at nothing, must not pass for the reference's.
    names = {old: f"{old}?" for old in names.values()} | names
    return [replace(entry, key=names.get(entry.key, entry.key), fields=_renamed(entry, names)) for entry in candidate]


DOMAIN = Domain(
    lambda text: each(_entry, pieces(text, r"[ \t]*0 "), text),
    ordered=[],
    dependencies=barriers(lambda entry: entry.key in ("HEAD", "TRLR")),
    align=_align,
    paper=lambda s: (
        0.45 * s.coverage("person") ** 2 * s.fields("person")
        + (0.35 * s("family", "HUSB", "WIFE", "CHIL") + 0.2 * s("family", "MARR"))
    ),
)
