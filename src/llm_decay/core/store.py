"""store/: the DVC remote that git keeps. Reading and writing it needs no DVC. docs/dvc.md has the layout."""

import hashlib
import json
import lzma
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path, PurePosixPath

import yaml

from llm_decay.core.errors import UserError
from llm_decay.core.files import write_file
from llm_decay.core.layout import PULLED, RESULTS, STORE

REMOTE = "published"
# In bytes, once compressed.
LARGEST_FILE, CAPACITY = 5_000_000, 60_000_000
_SUFFIX = ".xz"
_REMEDY = "Restore store/ from git."
# DVC 3 pushes below files/md5/. Here that path is a file, so the push fails; our own objects lie in DVC 2's layout.
_NO_PUSHING = """\
This file makes `dvc push` fail here, as results can quote text that is not ours to put in git.
`llm-decay store` adds what may be passed on, and `./run backup URL` sends everything to a remote of your own.
"""


class NoRoom(UserError):
    """The run is too large for git."""


def _md5(content: bytes) -> str:
    return hashlib.md5(content, usedforsecurity=False).hexdigest()


def compress(content: bytes) -> bytes:
    return lzma.compress(content)


class Store:
    """Each file is known by the path that its step wrote it to, such as results/open/telephone/starts/.../x.jsonl."""

    def __init__(self, folder: Path = STORE) -> None:
        self.folder = folder

    def _object(self, md5: str) -> Path:
        return self.folder / md5[:2] / md5[2:]

    def _load(self, md5: str) -> bytes:
        path = self._object(md5)
        if not (md5.removesuffix(".dir").isalnum() and path.is_file()):
            raise UserError(f"{path} is missing. {_REMEDY}")
        if _md5(content := path.read_bytes()) != md5.removesuffix(".dir"):
            raise UserError(f"{path} is damaged. {_REMEDY}")
        return content

    def _listing(self, pointer: Path) -> tuple[str, dict[str, str]]:
        try:
            (out,) = yaml.safe_load(pointer.read_bytes())["outs"]
            listed = {entry["relpath"]: str(entry["md5"]) for entry in json.loads(self._load(out["md5"]))}
            if any(PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts for name in listed):
                raise ValueError
        except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise UserError(f"{pointer} is damaged. {_REMEDY}") from error
        return out["md5"], {f"{RESULTS}/{name.removesuffix(_SUFFIX)}": md5 for name, md5 in listed.items()}

    @cached_property
    def runs(self) -> dict[str, dict[str, str]]:
        """For each run, DVC's hash of each of its files as compressed."""
        return {pointer.stem: self._listing(pointer)[1] for pointer in sorted(self.folder.glob("*.dvc"))}

    def compressed(self, run: str, path: str) -> bytes:
        return self._load(self.runs[run][path])

    def read(self, run: str, path: str) -> bytes:
        try:
            return lzma.decompress(self.compressed(run, path))
        except lzma.LZMAError as error:
            raise UserError(f"The copy of {path} in {self.folder} is damaged. {_REMEDY}") from error

    def find(self, path: str, sha256: str) -> bytes | None:
        """The file, if any run has it with that hash."""
        copies = (self.read(run, path) for run, files in self.runs.items() if path in files)
        return next((content for content in copies if hashlib.sha256(content).hexdigest() == sha256), None)

    def require_room(self, run: str, files: Mapping[str, bytes]) -> None:
        others = {md5 for name, listed in self.runs.items() if name != run for md5 in listed.values()}
        sizes = {md5: self._object(md5).stat().st_size for md5 in others}
        sizes |= {_md5(content): len(content) for content in files.values()}
        if (total := sum(sizes.values())) > CAPACITY:
            raise NoRoom(
                f"With this run, {self.folder} would hold {total / 1e6:.0f} MB, and its limit is {CAPACITY // 10**6}. "
                "Send this one to your own remote instead: ./run backup URL"
            )

    def write(self, run: str, files: Mapping[str, bytes]) -> None:
        """Make these compressed files all that the run has here, and delete what no run has."""
        self.require_room(run, files)
        write_file(_NO_PUSHING.encode(), self.folder / "files")
        names = {f"{Path(path).relative_to(RESULTS).as_posix()}{_SUFFIX}": content for path, content in files.items()}
        entries = [{"md5": _md5(content), "relpath": name} for name, content in sorted(names.items())]
        listing = json.dumps(entries, sort_keys=True).encode()
        top = f"{_md5(listing)}.dir"
        for md5, content in ({_md5(content): content for content in files.values()} | {top: listing}).items():
            write_file(content, self._object(md5))
        sizes = {"size": sum(map(len, files.values())), "nfiles": len(files)}
        out = {"md5": top, **sizes, "path": f"../{PULLED}/{run}", "remote": REMOTE}
        write_file(yaml.safe_dump({"outs": [out]}, sort_keys=False).encode(), self.folder / f"{run}.dvc")
        self.__dict__.pop("runs", None)
        listings = [self._listing(pointer) for pointer in self.folder.glob("*.dvc")]
        used = {self._object(md5) for own, listed in listings for md5 in (own, *listed.values())}
        for unused in set(self.folder.glob("[0-9a-f][0-9a-f]/*")) - used:
            unused.unlink()
