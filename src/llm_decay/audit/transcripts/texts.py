"""Finds a file that a job wrote: in results/, or else in store/. Only a copy with the recorded hash counts."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from llm_decay.audit.manifest import Manifest, Output, published_runs, read_manifest
from llm_decay.core.errors import UserError
from llm_decay.core.layout import EVIDENCE, RESULTS, STORE
from llm_decay.core.store import Store


def _outputs(manifest: Manifest) -> dict[str, Output]:
    return {path: output for part in manifest.parts for path, output in part.outputs.items()}


def has_texts(manifest: Manifest) -> bool:
    """No model wrote the relays of the baseline, so those do not count."""
    written = ("chains.jsonl", "relays.jsonl", "replies.jsonl", "answers.jsonl", "instructions.jsonl")
    pulled = (PurePosixPath(path) for path, output in _outputs(manifest).items() if output.get == "pull")
    return any(path.name.endswith(written) and "baseline" not in path.parts for path in pulled)


@dataclass
class Texts:
    # The folder that holds results/, evidence/ and store/.
    root: Path
    # Of a published run.
    manifest: Manifest | None = None
    # Of a local run: its results/<scale>, wherever that now lies and whatever it is called.
    scale: Path | None = None

    @cached_property
    def _store(self) -> Store:
        return Store(self.root / STORE)

    @cached_property
    def _found(self) -> dict[tuple[str, str], bytes | None]:
        return {}

    def find(self, path: str, sha256: str) -> bytes | None:
        if (path, sha256) not in self._found:
            self._found[path, sha256] = next(self._copies(path, sha256), None)
        return self._found[path, sha256]

    def _copies(self, path: str, sha256: str) -> Iterator[bytes]:
        for file in self._places(path):
            if file.is_file() and hashlib.sha256(content := file.read_bytes()).hexdigest() == sha256:
                yield content
        if (stored := self._store.find(path, sha256)) is not None:
            yield stored

    def _places(self, path: str) -> Sequence[Path]:
        parts = PurePosixPath(path).parts
        if PurePosixPath(path).is_absolute() or ".." in parts:
            raise UserError(f"A receipt of this run names {path}, which lies outside it. Restore the run's receipts.")
        if parts[0] != RESULTS.name:
            return []
        return list(dict.fromkeys([self.root / path, *([self.scale.joinpath(*parts[2:])] if self.scale else [])]))

    def _published(self) -> Iterator[Manifest]:
        """Another run's damage does not stop this one from being read."""
        for folder in published_runs(self.root / EVIDENCE):
            with suppress(UserError, OSError):
                yield read_manifest(folder)

    @cached_property
    def _known(self) -> dict[str, Output]:
        manifests = [self.manifest] if self.manifest else self._published()
        return {path: output for manifest in manifests for path, output in _outputs(manifest).items()}

    @cached_property
    def _others(self) -> str:
        names = [manifest.run for manifest in self._published() if has_texts(manifest)]
        return f". These published runs have texts: {', '.join(names)}" if names else ""

    def why_absent(self, path: str) -> str:
        name, output = PurePosixPath(path).name, self._known.get(path)
        if output and output.get != "pull":
            again = ". Running its study at the same scale makes it again" * (output.get == "remake")
            return f"{name} was not passed on{f', as {output.why}' * bool(output.why)}{again}"
        if not self.manifest:
            return f"a job's {name} is missing from its folder, or is not what the job wrote"
        if not self._known:
            return f"this run was published without its texts{self._others}"
        if not output:
            return f"{name} was not published with this run"
        if not self._store.folder.is_dir():
            return "the texts are in store/, and there is none beside this run's evidence/. Copy it there"
        return f"{name} should be in {self._store.folder}, and is not. Restore store/ from git"
