"""A published table's file: <name>.csv or, for many rows, <name>.csv.gz."""

import gzip
import zlib
from pathlib import Path

from llm_decay.core.errors import UserError

# In bytes.
COMPRESSED_ABOVE = 200_000


def table_file(folder: Path, table: str) -> Path:
    compressed = folder / f"{table}.csv.gz"
    return compressed if compressed.exists() else compressed.with_suffix("")


def table_bytes(path: Path) -> bytes:
    """The CSV, as its step wrote it."""
    try:
        return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UserError(f"{path} is damaged ({error}). Restore it.") from error


def compress_if_large(path: Path) -> None:
    if path.stat().st_size > COMPRESSED_ABOVE:
        path.with_suffix(".csv.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
        path.unlink()
