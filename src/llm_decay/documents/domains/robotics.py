"""URDF."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.markup import Markup

DOMAIN = Domain(
    Markup(whole=["link", "joint", "transmission", "gazebo", "material"], keys=("name", "reference")),
    ordered=[],
    paper=lambda s: (
        (0.15 * s.coverage("link") + 0.2 * s.fields("link") + 0.15 * s.coverage("joint") + 0.2 * s.fields("joint"))
        + (0.15 * s("transmission") + 0.15 * s("gazebo"))
    ),
)
