"""Fetches a source, or copies it from LLM_DECAY_DATA, and checks its hashes."""

import hashlib
import os
import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from urllib.parse import quote

import httpx
import huggingface_hub
from huggingface_hub.errors import GatedRepoError

from llm_decay.core.errors import UserError
from llm_decay.core.hashing import files_of, hash_file, hash_text
from llm_decay.core.progress import progress
from llm_decay.core.step import Step
from llm_decay.sources.settings import FetchSettings, FilesSource, HubSource, UrlSource

_CONNECTIONS = 8


def fetch(settings: FetchSettings, step: Step) -> None:
    """Fetch one source, or copy it from LLM_DECAY_DATA, and check its hashes."""
    source = settings.source
    copy = local_copy(source.hub if isinstance(source, HubSource) else source.local)
    origin = step.facts["origin"] = "LLM_DECAY_DATA" if copy else "the download"
    if isinstance(source, FilesSource):
        _fetch_files(settings.name, source, copy, step)
        listing = "".join(f"{hash_file(step.out / name)}  {name}\n" for name in source.names())
        require_hash("the files", settings.name, source.sha256, hash_text(listing), origin)
        step.sources[settings.name] = source.base_url
        return
    if isinstance(source, HubSource):
        expected = {name: sha256 for name, sha256 in source.files.items() if sha256}
        if copy:
            _copy_repository(source, copy, step.out)
        else:
            _download_repository(settings.name, source, step)
    else:
        target = step.out / PurePosixPath(source.member or source.local).name
        expected = {target.name: source.sha256} if source.sha256 else {}
        if copy:
            _copy_file(source, copy, target)
        elif source.zipped:
            _download_file(settings.name, source, step.resume / "archive.zip")
            _unzip(step.resume / "archive.zip", source.zipped, source.url, target)
        else:
            _download_file(settings.name, source, target)
        if source.git_blob:
            require_hash(target.name, settings.name, source.git_blob, _git_blob(target), origin)
    for name, sha256 in expected.items():
        require_hash(name, settings.name, sha256, hash_file(step.out / name), origin)
    step.sources[settings.name] = f"{source.hub}@{source.revision}" if isinstance(source, HubSource) else source.url


def require_hash(what: str, source: str, expected: str, found: str, origin: str) -> None:
    if found != expected:
        raise UserError(
            f"Wrong hash for {what} of the source '{source}': the config says {expected}, but {origin} "
            f"has {found}. Replace the file with the right one or, if you meant to change it, update the hash."
        )


def local_copy(name: str) -> Path | None:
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


def files_in_copy(source: HubSource, copy: Path) -> list[str]:
    names = _select(source, list(files_of(copy)))
    if lost := [name for name in names if not (copy / name).is_file()]:
        raise UserError(f"{source.hub} in LLM_DECAY_DATA lacks {lost[0]}. Add the file, or unset that variable.")
    return names


def _copy_repository(source: HubSource, copy: Path, out: Path) -> None:
    for name in files_in_copy(source, copy):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(copy / name, out / name)


def files_on_hub(source: HubSource) -> list[str]:
    present = list(source.files)
    if any(map(_is_glob, source.files)):
        describe = huggingface_hub.model_info if source.repo_type == "model" else huggingface_hub.dataset_info
        present = [file.rfilename for file in describe(source.hub, revision=source.revision, timeout=60).siblings or []]
    return _select(source, present)


@contextmanager
def hub_errors(name: str, source: HubSource) -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except GatedRepoError as error:
        raise UserError(
            f"{source.hub} is gated. Accept its terms on the Hugging Face hub, then set HF_TOKEN to your token."
        ) from error
    except Exception as error:  # The hub's client lets its HTTP library's errors through, and changes that library.
        address = f"{source.hub} at {source.revision} on the Hugging Face hub"
        raise unreachable(name, address, source.hub, error) from error


def _download_repository(name: str, source: HubSource, step: Step) -> None:
    kind, revision = source.repo_type, source.revision
    with hub_errors(name, source):
        files = files_on_hub(source)
        for file in files:
            huggingface_hub.hf_hub_download(source.hub, file, repo_type=kind, revision=revision, local_dir=step.resume)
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
        raise unreachable(name, source.url, source.local, error) from error


def _unzip(archive: Path, name: str, url: str, target: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as opened, opened.open(name) as member, target.open("wb") as file:
            shutil.copyfileobj(member, file)
    except (KeyError, zipfile.BadZipFile) as error:
        raise UserError(f"{url} is not a zip archive that holds {name}. Correct the source's entry.") from error


def _git_blob(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha1(b"blob %d\0" % path.stat().st_size)).hexdigest()


def _fetch_files(name: str, source: FilesSource, copy: Path | None, step: Step) -> None:
    names = source.names()
    for folder in {(root / file).parent for root in (step.out, step.resume) for file in names}:
        folder.mkdir(parents=True, exist_ok=True)
    if copy is None:
        _download_files(name, source, step)
    elif source.member:
        _extract_files(source, copy, step.out)
    else:
        for file in (file for file in names if (copy / file).is_file()):
            shutil.copyfile(copy / file, step.out / file)
    if missing := [file for file in names if not (step.out / file).is_file()]:
        raise UserError(f"{source.local} in LLM_DECAY_DATA lacks {missing[0]}. Replace it, or unset that variable.")


def _extract_files(source: FilesSource, copy: Path, out: Path) -> None:
    """In one pass, as a compressed archive cannot seek. Only the wanted names are ever written."""
    wanted = {f"{source.member}/{file}": out / file for file in source.names()}
    try:
        with tarfile.open(copy, "r|*") as archive:
            for member in archive:
                if member.name in wanted and member.isfile() and (content := archive.extractfile(member)):
                    wanted[member.name].write_bytes(content.read())
    except (EOFError, tarfile.TarError) as error:
        raise UserError(f"Cannot read {source.local} in LLM_DECAY_DATA. Replace it.") from error


def _download_files(name: str, source: FilesSource, step: Step) -> None:
    """Files wait in the resume folder until all are there, so a download that is cut short carries on."""
    names = source.names()

    def download(file: str) -> None:
        if not (target := step.resume / file).exists():
            part = target.with_name(f".{target.name}.part")
            part.write_bytes(client.get(source.base_url + quote(file)).raise_for_status().content)
            part.replace(target)

    try:
        with (
            httpx.Client(follow_redirects=True, timeout=60) as client,
            ThreadPoolExecutor(_CONNECTIONS) as pool,
            progress(name, len(names), "file") as bar,
        ):
            for _ in pool.map(download, names):
                bar.update()
    except httpx.HTTPError as error:
        raise unreachable(name, source.base_url, source.local, error) from error
    for file in names:
        (step.resume / file).replace(step.out / file)


def unreachable(name: str, address: str, local: str, error: Exception) -> UserError:
    reason = (str(error.__cause__ or error).strip() or type(error).__name__).splitlines()[0]
    return UserError(
        f"Could not fetch the source '{name}' from {address}: {reason}\n"
        f"Check the network and the source's entry, or set LLM_DECAY_DATA to a folder that holds {local}."
    )
