"""A published table's file: <name>.csv or, for many rows, <name>.csv.xz or <name>.csv.gz."""

import lzma
from pathlib import Path

from llm_decay.core.errors import UserError
from llm_decay.core.tables import DAMAGED, DECOMPRESSORS

# In bytes.
COMPRESSED_ABOVE = 200_000


def table_file(folder: Path, table: str) -> Path:
    compressed = (folder / f"{table}.csv{suffix}" for suffix in DECOMPRESSORS)
    return next(filter(Path.exists, compressed), folder / f"{table}.csv")


def table_bytes(path: Path) -> bytes:
    """The CSV, as its step wrote it."""
    try:
        return DECOMPRESSORS.get(path.suffix, bytes)(path.read_bytes())
    except DAMAGED as error:
        raise UserError(f"{path} is damaged ({error}). Restore it.") from error


def compress_if_large(path: Path) -> None:
    """Every arm repeats the items' hashes, further apart than gzip looks back."""
    if path.stat().st_size > COMPRESSED_ABOVE:
        path.with_suffix(".csv.xz").write_bytes(lzma.compress(path.read_bytes()))
        path.unlink()
