"""SD files: a record for each molecule, atom, bond and property. RDKit says what structure they make."""

import re
from collections.abc import Iterator

from rdkit import Chem, rdBase

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern
from llm_decay.documents.records import Namer, Record, layout, pieces, record, squeeze, unparsed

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


def _read(text: str) -> Iterator[Record]:
    name = Namer()
    for entry in re.split(r"(?m)(?<=^\$\$\$\$)[ \t]*\n", text):
        if not entry.strip():
            continue
        entry, closed, rest = entry.partition("$$$$")
        block, *properties = pieces(f"{entry}\n", ">") or [""]
        title, program, remark, *lines = [*block.split("\n"), "", ""]
        within = name(title.strip())
        fields = {"program": squeeze(program), "comment": squeeze(remark), "structure": _structure(block)}
        yield record("molecule", title.strip(), fields)
        yield from (Record(part.kind, part.key, part.fields, within) for part in by_pattern(lines, _LINES))
        for head, _, body in (part.partition("\n") for part in properties):
            yield record("property", squeeze(head[1:]), {"value": squeeze(body)}, within)
        yield from [layout(closed), *unparsed(rest)] if closed else []


DOMAIN = Domain(
    _read,
    unordered=["property", "bond"],
    paper=lambda s: s.coverage("molecule") * (0.5 * s("atom, bond") + 0.35 * s("property") + 0.15 * s.order()),
)
