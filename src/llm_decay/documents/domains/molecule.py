"""SD files: a record for each molecule, atom, bond and property. RDKit says what structure they make."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rdkit import Chem, rdBase

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern
from llm_decay.documents.records import Namer, Record, each, layout, located, pieces, placed, record, squeeze, unparsed

_LINES = {
    "atom": r"(?P<x>-?\d+\.\d+) ?(?P<y>-?\d+\.\d+) ?(?P<z>-?\d+\.\d+) (?P<element>\S+)(?P<flags>(?: -?\d+)*)",
    "counts": r"(?P<counts>[\d ]+V[23]000)",
    "bond": r"(?P<atoms>\d+ \d+) (?P<order>\d+)(?P<flags>(?: \d+)*)",
    "setting": r"M (?P<key>\w+)(?P<values>.*)",
}
# RDKit's search for a canonical order is recursive, and slow on a large structure.
_LARGEST = 1000


def _structure(block: str) -> str:
    with rdBase.BlockLogs():
        molecule = Chem.MolFromMolBlock(block, sanitize=False) if block.count("\n") < _LARGEST else None
        return str(Chem.MolToSmiles(molecule)) if molecule else "(not read)"


def _molecule(text: str, name: Namer) -> Iterator[Record]:
    text, closed, rest = text.partition("$$$$")
    block, *properties = pieces(f"{text}\n", ">") or [""]
    title, program, remark, *lines = [*block.split("\n"), "", ""]
    within = name(title.strip())
    fields = {"program": squeeze(program), "comment": squeeze(remark), "structure": _structure(block)}
    yield record("molecule", title.strip(), fields).at(1, 3)
    yield from (replace(part, within=within) for part in placed(by_pattern(lines, _LINES), block, 4))
    for part, line in list(located([block, *properties], f"{text}\n"))[1:]:
        head, *body = filter(None, map(squeeze, part.split("\n")))
        yield from placed([record("property", squeeze(head[1:]), {"value": "\n".join(body)}, within)], part, line)
    yield from placed([layout(closed), *unparsed(rest)] if closed else [], closed, text.count("\n") + 1)


def _read(text: str) -> Iterator[Record]:
    return each(partial(_molecule, name=Namer()), re.split(r"(?m)(?<=^\$\$\$\$)[ \t]*\n", text), text)


DOMAIN = Domain(
    _read,
    unordered=["property", "bond"],
    paper=lambda s: s.coverage("molecule") * (0.5 * s("atom, bond") + 0.35 * s("property") + 0.15 * s.order()),
)
