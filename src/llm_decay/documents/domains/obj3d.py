"""Wavefront meshes and their materials. Faces refer to vertices by place, so order is content."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern
from llm_decay.documents.shares import root_average

_COMMENT = {"comment": r"# ?(?P<text>.*)"}
_MESH = _COMMENT | {
    "vertex": r"(?P<type>v[tnp]?) (?P<x>\S+)(?: (?P<y>\S+))?(?: (?P<z>.+))?",
    "face": r"(?P<type>[flp]) (?P<corners>.+)",
    "group": r"(?P<type>[go])(?: (?P<key>.+))?",
    "setting": r"(?P<name>mtllib|usemtl|s) (?P<value>.+)",
}
_MATERIALS = _COMMENT | {"material": r"newmtl (?P<key>.+)", "property": r"(?P<key>[A-Za-z_]+) (?P<value>.+)"}

DOMAIN = Domain(
    lambda text: by_pattern(text.split("\n"), _MESH),
    also={".mtl": lambda text: by_pattern(text.split("\n"), _MATERIALS, opens=["material"])},
    unordered=["material", "property"],
    paper=lambda s: (
        (s.coverage("group") ** 2 * s("vertex") * s("face"))
        * root_average(s("group"), s("material, property"), s.order())
    ),
)
