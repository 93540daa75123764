"""The config of the relay of images. docs/images.md explains it."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from llm_decay.core.settings import Count, Distinct, Name, Settings, Whole
from llm_decay.models.settings import Budget, RemoteModel

# These are told nothing and edit nothing. An edit and its perfect inverse cancel, so each stands for a perfect editor.
CONTROLS = ("nothing", "jpeg", "autoencoder")
# The keys beside `kind`: those that an editor of each kind needs, and those that it may have.
_KEYS = {
    "nothing": ([], []),
    "jpeg": (["quality"], []),
    "autoencoder": (["source"], []),
    "pipeline": (["source"], ["options"]),
    "endpoint": (["model"], []),
}


class Editor(Settings):
    kind: Literal["nothing", "jpeg", "autoencoder", "pipeline", "endpoint"]
    quality: Annotated[Count, Field(le=100)] | None = Field(default=None, description="Of the JPEG that is saved.")
    source: Name | None = Field(default=None, description="The weights of a diffusers AutoencoderKL or pipeline.")
    options: dict[str, Any] | None = Field(default=None, description="Arguments of the pipeline's call.")
    model: Name | None = Field(default=None, description="A remote model whose server has the route /images/edits.")

    @model_validator(mode="after")
    def _keys_fit(self) -> Self:
        needed, optional = _KEYS[self.kind]
        given = [key for key, value in self if value is not None and key != "kind"]
        if lost := [key for key in needed if key not in given]:
            raise ValueError(f"an editor of the kind {self.kind} needs `{lost[0]}`")
        if spare := [key for key in given if key not in needed + optional]:
            raise ValueError(f"`{spare[0]}` means nothing to an editor of the kind {self.kind}. Remove it")
        if taken := sorted({"prompt", "image", "generator", "output_type", "return_dict"} & set(self.options or ())):
            raise ValueError(f"options: leave out {taken[0]}, which the relay sets")
        return self


class ImageProtocol(Settings):
    round_trips: Count = Field(default=10, description="Each is two interactions: an edit and its inverse.")
    side: Annotated[Count, Field(ge=8)] = Field(default=512, description="Of the square that is cut, in pixels.")
    caution: str = Field(default="Change as little else as you can.", description="It follows each instruction.")
    budget: Budget = Budget()


class Images(ImageProtocol):
    editors: dict[Name, Editor | None] = Field(description="null leaves one out.")
    photographs: Distinct[Name] = ["astronaut", "cat", "coffee", "galaxies", "portrait", "rocket"]
    edits: Name = Field(default="embedded-image-edits", description="A source: a table, or a folder with photographs.")

    @model_validator(mode="after")
    def _has_an_editor(self) -> Self:
        if not self.used():
            raise ValueError("editors: give at least one")
        return self

    def used(self) -> dict[str, Editor]:
        return {name: editor for name, editor in self.editors.items() if editor}


class ImageRelay(ImageProtocol):
    """One editor on one photograph."""

    name: Name
    editor: Editor
    model: RemoteModel | None = None
    photograph: Name
    seed: Whole
