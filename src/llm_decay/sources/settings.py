"""How config/sources.yaml names a model or a dataset."""

from itertools import product
from pathlib import Path, PurePosixPath
from string import Formatter
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from llm_decay.core.errors import UserError
from llm_decay.core.layout import PACKAGE
from llm_decay.core.settings import Name, Settings


def _inside_folder(name: str) -> str:
    if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
        raise ValueError("must be a relative path without '..'")
    return name


Sha256 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
RelativePath = Annotated[str, Field(min_length=1), AfterValidator(_inside_folder)]


def _shareable(default: bool) -> Any:
    """It changes no result, so it is in no recipe and no design."""
    meaning = "Whether its text, and all that is made from it, may be passed on in store/."
    return Field(default=default, exclude=True, description=meaning)


class _Fetched(Settings):
    shareable: bool = _shareable(False)

    def locate(self, name: str) -> "FetchSettings":
        return FetchSettings.model_validate({"name": name, "source": self})


class HubSource(_Fetched):
    """Files of a Hugging Face repository, at one commit."""

    hub: RelativePath
    repo_type: Literal["model", "dataset"] = "model"
    revision: str = Field(pattern=r"^[0-9a-f]{40}$", description="The full commit hash: branches move.")
    files: dict[RelativePath, Sha256 | None] = Field(
        default={"*.json": None, "*.jinja": None, "tokenizer.model": None, "model*.safetensors": None},
        description="Each file with its hash. A glob takes null, and then the revision alone pins its files.",
    )


class UrlSource(_Fetched):
    """One file, at an address that holds its revision."""

    url: str = Field(pattern=r"^https?://")
    sha256: Sha256 | None = None
    git_blob: str | None = Field(default=None, pattern=r"^[0-9a-f]{40}$", description="Git's hash, in place of sha256.")
    zipped: RelativePath | None = Field(default=None, description="Its name in `url`, if that is a zip archive.")
    local: RelativePath = Field(description="Where the file lies in LLM_DECAY_DATA.")
    member: RelativePath | None = Field(default=None, description="Its name in `local`, if that is a tar archive.")

    @model_validator(mode="after")
    def _one_hash(self) -> Self:
        if (self.sha256 is None) == (self.git_blob is None):
            raise ValueError("set either sha256 or git_blob")
        return self


class FilesSource(_Fetched):
    """Many small files, below an address that holds their revision."""

    base_url: str = Field(pattern=r"^https?://.*/$")
    paths: list[str] = Field(min_length=1, description="A {name} in a path stands for each of its values in `each`.")
    each: dict[str, list[str]] = {}
    sha256: Sha256 = Field(description="Of the lines that `sha256sum` prints for the files, sorted by path.")
    local: RelativePath = Field(description="Their folder in LLM_DECAY_DATA, or a tar archive of it.")
    member: RelativePath | None = Field(
        default=None, description="The folder's name in `local`, if that is an archive."
    )

    def names(self) -> list[str]:
        found = set()
        for path in self.paths:
            keys = [key for _, key, _, _ in Formatter().parse(path) if key is not None]
            if unknown := [key for key in keys if key not in self.each]:
                raise ValueError(f"`each` has no values for {{{unknown[0]}}}")
            for values in product(*(self.each[key] for key in keys)):
                found.add(_inside_folder(path.format_map(dict(zip(keys, values, strict=True)))))
        return sorted(found)

    @model_validator(mode="after")
    def _paths_expand(self) -> Self:
        self.names()
        return self


class PathSource(Settings):
    """A file or folder of the user's, read where it lies."""

    path: str = Field(min_length=1)
    shareable: bool = _shareable(False)

    def locate(self, name: str) -> Path:
        if not (path := Path(self.path).expanduser()).exists():
            raise UserError(f"The source '{name}' is missing: {path} does not exist. Correct sources.{name}.path.")
        return path


class EmbeddedSource(Settings):
    """A file in llm_decay/data, written for this project."""

    embedded: RelativePath
    shareable: bool = _shareable(True)

    def locate(self, name: str) -> Path:
        return PACKAGE / "data" / self.embedded


_KINDS = ("path", "embedded", "hub", "url", "base_url")


def _kind(source: Any) -> str | None:
    keys = source if isinstance(source, dict) else getattr(source, "__dict__", {})
    return next((kind for kind in _KINDS if kind in keys), None)


Source = Annotated[
    Annotated[HubSource, Tag("hub")]
    | Annotated[UrlSource, Tag("url")]
    | Annotated[FilesSource, Tag("base_url")]
    | Annotated[PathSource, Tag("path")]
    | Annotated[EmbeddedSource, Tag("embedded")],
    Discriminator(_kind, custom_error_type="source", custom_error_message=f"needs one of the keys {_KINDS}"),
]


class FetchSettings(Settings):
    name: Name
    source: HubSource | UrlSource | FilesSource
