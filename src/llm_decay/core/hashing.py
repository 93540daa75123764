"""SHA-256 of files, folders and values."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

RECEIPT = "receipt.json"
# In bytes. A smaller file is hashed anew each time.
WORTH_REMEMBERING = 50_000_000


def hash_value(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def hash_text(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def hash_file(path: Path) -> str:
    status = path.stat()
    if status.st_size < WORTH_REMEMBERING:
        return _hash_bytes(path)
    return _hash_weights(path.resolve(), status.st_size, status.st_ctime_ns)


def _hash_bytes(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _hash_weights(path: Path, size: int, changed: int) -> str:
    """A step needs the hash of its weights more than once, and they can be 140 GB."""
    return _hash_bytes(path)


def files_of(path: Path) -> dict[str, Path]:
    """A file, or the files below a folder by relative name, without hidden files and the folder's receipt."""
    if path.is_file():
        return {path.name: path}
    found = {file.relative_to(path).as_posix(): file for file in sorted(path.rglob("*")) if file.is_file()}
    return {name: file for name, file in found.items() if name != RECEIPT and "/." not in f"/{name}"}


def hash_files(path: Path) -> dict[str, str]:
    return {name: hash_file(file) for name, file in files_of(path).items()}


def md5(path: Path) -> str:
    """The name under which DVC stores a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
