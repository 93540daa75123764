"""PDB files: a record for each line."""

import re
from collections.abc import Iterator

import gemmi

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import columns
from llm_decay.documents.records import Record, each, layout, number, record, squeeze, unparsed

# gemmi reads a number as far as it can and rounds it, so these are taken as they are written.
_NUMBERS = {"x": (0, 8), "y": (8, 16), "z": (16, 24), "occupancy": (24, 30), "b factor": (30, 36), "charge": (48, 50)}
_KINDS = {"SEQRES": "sequence", "HELIX": "structure", "SHEET": "structure", "SSBOND": "disulfide"}


def _line(line: str) -> Iterator[Record]:
    name = line[:6].strip()
    if name in ("ATOM", "HETATM"):
        # A site points into its structure, which must outlive it.
        structure = gemmi.read_pdb_string(line)
        [site] = [str(site) for site in structure[0].all()]
        fields = {label: number(text) for label, text in columns(line[30:], _NUMBERS).items()}
        yield layout(f"serial number {line[6:12].strip()}")
        yield record("atom", site, {"type": name, "name": line[12:17], "residue": squeeze(line[17:30])} | fields)
    elif re.fullmatch(r"[A-Z][A-Z\d]{2,5}", name):
        yield record(_KINDS.get(name, "metadata"), "", {"type": name, "text": line[6:].rstrip()})
    else:
        yield from unparsed(line)


DOMAIN = Domain(
    lambda text: each(_line, text.split("\n"), text),
    paper=lambda s: (
        s.coverage("atom")
        * (
            (0.34 * s.fields("atom", "x", "y", "z") + 0.13 * s.fields("atom", "b factor") + 0.2 * s("sequence"))
            + (0.13 * s("structure") + 0.07 * s("disulfide") + 0.13 * s("metadata"))
        )
    ),
)
