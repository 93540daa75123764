"""Checks that each source can be had, without downloading it."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import httpx
import huggingface_hub

from llm_decay.core.errors import UserError, explain
from llm_decay.core.findings import Finding, Level
from llm_decay.core.hashing import files_of, hash_file
from llm_decay.core.sizes import SourceSize, load_sizes
from llm_decay.core.step import Step
from llm_decay.sources import fetch
from llm_decay.sources.settings import FetchSettings, FilesSource, HubSource, UrlSource
from llm_decay.workflow.config import Config

_SECONDS = 20


def check_sources(names: list[str], config: Config, offline: bool) -> list[Finding]:
    def check(name: str) -> Finding:
        try:
            found = config.sources[name].locate(name)
            level, text = _check_path(name, found) if isinstance(found, Path) else _check_fetch(found, offline)
        except (UserError, OSError) as error:
            return Finding(Level.STOP, name, explain(error) or str(error), "source")
        return Finding(level, name, text, "source")

    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(check, names))


def _check_path(name: str, path: Path) -> tuple[Level, str]:
    files = files_of(path).values()
    if not any(file.stat().st_size for file in files):
        return Level.STOP, f"{path} is empty. Correct sources.{name}.path."
    if shut := [file for file in files if not os.access(file, os.R_OK)]:
        return Level.STOP, f"{shut[0]} cannot be read. Correct its permissions."
    return Level.FINE, "On this machine."


def _check_fetch(settings: FetchSettings, offline: bool) -> tuple[Level, str]:
    name, source = settings.name, settings.source
    if copy := fetch.local_copy(source.hub if isinstance(source, HubSource) else source.local):
        _check_copy(settings, copy)
        return Level.FINE, "In LLM_DECAY_DATA, and true to every pinned hash."
    if offline:
        is_gated = isinstance(source, HubSource) and load_sizes().sources.get(name, SourceSize()).gated
        if is_gated and not huggingface_hub.get_token():
            return Level.STOP, "Gated. Accept the terms of each on the Hugging Face hub, then set HF_TOKEN."
        return Level.UNCHECKED, "Yet to be fetched. With --offline, no address is tried."
    if isinstance(source, HubSource):
        _ask_hub(name, source)
    else:
        _ask_web(name, source)
    return Level.FINE, "Can be downloaded."


def _check_copy(settings: FetchSettings, copy: Path) -> None:
    if not isinstance(source := settings.source, HubSource):
        with tempfile.TemporaryDirectory() as scratch:
            return fetch.fetch(settings, Step.within(Path(scratch)))
    # Weights are too large to copy for a check.
    for file in fetch.files_in_copy(source, copy):
        if sha256 := source.files.get(file):
            fetch.require_hash(file, settings.name, sha256, hash_file(copy / file), "LLM_DECAY_DATA")


def _ask_hub(name: str, source: HubSource) -> None:
    """Anyone may list a gated repository, so files are asked for too: the first, and each that no glob found."""
    with fetch.hub_errors(name, source):
        files = fetch.files_on_hub(source)
        for file in (file for file in files if file == files[0] or file in source.files):
            address = huggingface_hub.hf_hub_url(source.hub, file, repo_type=source.repo_type, revision=source.revision)
            huggingface_hub.get_hf_file_metadata(address, timeout=_SECONDS)


def _ask_web(name: str, source: UrlSource | FilesSource) -> None:
    """Some servers refuse HEAD, so this starts a download and reads none of it."""
    address = source.url if isinstance(source, UrlSource) else source.base_url + quote(source.names()[0])
    try:
        with httpx.stream("GET", address, follow_redirects=True, timeout=_SECONDS) as response:
            response.raise_for_status()
    except (httpx.HTTPError, httpx.InvalidURL, ImportError) as error:
        raise fetch.unreachable(name, address, source.local, error) from error
