"""Fetches a source, or copies it from LLM_DECAY_DATA, and checks its hashes."""

import os
import shutil
import tarfile
from pathlib import Path, PurePosixPath

import httpx
import huggingface_hub
from huggingface_hub.errors import GatedRepoError

from llm_decay.errors import UserError
from llm_decay.progress import progress
from llm_decay.provenance.hashing import files_of, hash_file
from llm_decay.provenance.step import Step
from llm_decay.sources.settings import FetchSettings, HubSource, UrlSource


def fetch(settings: FetchSettings, step: Step) -> None:
    """Fetch one source, or copy it from LLM_DECAY_DATA, and check its hashes."""
    source = settings.source
    copy = _local_copy(source.hub if isinstance(source, HubSource) else source.local)
    if isinstance(source, HubSource):
        expected = {name: sha256 for name, sha256 in source.files.items() if sha256}
        if copy:
            _copy_repository(source, copy, step.out)
        else:
            _download_repository(settings.name, source, step)
    else:
        target = step.out / PurePosixPath(source.member or source.local).name
        expected = {target.name: source.sha256}
        if copy:
            _copy_file(source, copy, target)
        else:
            _download_file(settings.name, source, target)
    origin = "LLM_DECAY_DATA" if copy else "the download"
    for name, sha256 in expected.items():
        if (found := hash_file(step.out / name)) != sha256:
            raise UserError(
                f"Wrong hash for {name} of the source '{settings.name}': the config says {sha256}, but {origin} "
                f"has {found}. Replace the file with the right one or, if you meant to change it, update the hash."
            )
    step.facts["origin"] = origin
    step.sources[settings.name] = f"{source.hub}@{source.revision}" if isinstance(source, HubSource) else source.url


def _local_copy(name: str) -> Path | None:
    if not (folder := os.environ.get("LLM_DECAY_DATA")):
        return None
    if not Path(folder).is_dir():
        raise UserError(f"LLM_DECAY_DATA is {folder}, which is not a folder. Correct it or unset it.")
    return Path(folder, name) if Path(folder, name).exists() else None


def _is_glob(pattern: str) -> bool:
    return any(character in pattern for character in "*?[")


def _select(source: HubSource, present: list[str]) -> list[str]:
    """The wanted files among those present. Every file with a hash is wanted, present or not."""
    matches = [
        name
        for name in present
        for pattern in source.files
        if name.count("/") == pattern.count("/") and PurePosixPath(name).match(pattern)
    ]
    names = sorted({*matches, *(name for name, sha256 in source.files.items() if sha256)})
    if not names:
        raise UserError(f"No file of {source.hub} matches {', '.join(source.files)}. Correct the source's `files`.")
    return names


def _copy_repository(source: HubSource, copy: Path, out: Path) -> None:
    for name in _select(source, list(files_of(copy))):
        if not (copy / name).is_file():
            raise UserError(f"{source.hub} in LLM_DECAY_DATA lacks {name}. Add the file, or remove that folder.")
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(copy / name, out / name)


def _download_repository(name: str, source: HubSource, step: Step) -> None:
    kind, revision = source.repo_type, source.revision
    try:
        present = list(source.files)
        if any(map(_is_glob, source.files)):
            describe = huggingface_hub.model_info if kind == "model" else huggingface_hub.dataset_info
            present = [file.rfilename for file in describe(source.hub, revision=revision).siblings or []]
        files = _select(source, present)
        for file in files:
            huggingface_hub.hf_hub_download(source.hub, file, repo_type=kind, revision=revision, local_dir=step.resume)
    except UserError:
        raise
    except GatedRepoError as error:
        raise UserError(
            f"{source.hub} is gated. Accept its terms on the Hugging Face hub, then set HF_TOKEN to your token."
        ) from error
    except Exception as error:  # The hub's client lets its HTTP library's errors through, and changes that library.
        raise _unreachable(name, f"{source.hub} at {revision} on the Hugging Face hub", source.hub, error) from error
    for file in files:
        (step.out / file).parent.mkdir(parents=True, exist_ok=True)
        (step.resume / file).replace(step.out / file)


def _copy_file(source: UrlSource, copy: Path, target: Path) -> None:
    if source.member is None:
        shutil.copyfile(copy, target)
        return
    try:
        with tarfile.open(copy) as archive:
            member = archive.extractfile(source.member)
            target.write_bytes(member.read() if member else b"")
    except (KeyError, EOFError, tarfile.TarError) as error:
        raise UserError(f"Cannot read {source.member} from {source.local} in LLM_DECAY_DATA. Replace it.") from error


def _download_file(name: str, source: UrlSource, target: Path) -> None:
    try:
        with httpx.stream("GET", source.url, follow_redirects=True, timeout=60) as response:
            response.raise_for_status()
            with target.open("wb") as file, progress(name, None, "B") as bar:
                for chunk in response.iter_bytes():
                    bar.update(file.write(chunk))
    except httpx.HTTPError as error:
        raise _unreachable(name, source.url, source.local, error) from error


def _unreachable(name: str, address: str, local: str, error: Exception) -> UserError:
    reason = (str(error.__cause__ or error).strip() or type(error).__name__).splitlines()[0]
    return UserError(
        f"Could not fetch the source '{name}' from {address}: {reason}\n"
        f"Check the network and the source's entry, or set LLM_DECAY_DATA to a folder that holds {local}."
    )
