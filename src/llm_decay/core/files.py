"""Puts finished work in its place, so that no interrupt can lose both the old and the new."""

import ctypes
import errno
import os
import shutil
from pathlib import Path

_CURRENT_FOLDER, _EXCHANGE = -100, 2


def _beside(target: Path, role: str) -> Path:
    return target.with_name(f".{target.name}.{role}")


def _flush(file: Path) -> None:
    with file.open("rb") as written:
        os.fsync(written.fileno())


def replace_file(file: Path, target: Path) -> None:
    """`file` stays. The last move is a rename within one folder, so it is atomic on any disk."""
    target.parent.mkdir(parents=True, exist_ok=True)
    _flush(arriving := Path(shutil.copyfile(file, _beside(target, "arriving"))))
    arriving.replace(target)


def write_file(content: bytes, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    (arriving := _beside(target, "arriving")).write_bytes(content)
    _flush(arriving)
    arriving.replace(target)


def replace_folder(staged: Path, target: Path) -> None:
    """Put `staged` in the place of `target`, whole. Afterwards the caller deletes whatever is left at `staged`."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    recover(target)
    for file in filter(Path.is_file, staged.rglob("*")):
        _flush(file)
    if _on_one_disk(staged, target):
        _swap(staged, target)
    else:
        shutil.rmtree(arriving := _beside(target, "arriving"), ignore_errors=True)
        replace_folder(shutil.copytree(staged, arriving), target)
        shutil.rmtree(arriving, ignore_errors=True)


def _on_one_disk(staged: Path, target: Path) -> bool:
    """Only a trial tells: two mounts of one device refuse a rename too."""
    (probe := _beside(staged, "probe")).mkdir(exist_ok=True)
    try:
        probe = probe.rename(_beside(target, "probe"))
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
    probe.rmdir()
    return probe == _beside(target, "probe")


def _exchange(one: Path, other: Path) -> bool:
    """Linux swaps two folders in one call, for which Python has no function. NFS and Lustre refuse it."""
    call = getattr(ctypes.CDLL(None), "renameat2", None)
    return bool(call and call(_CURRENT_FOLDER, bytes(one), _CURRENT_FOLDER, bytes(other), _EXCHANGE) == 0)


def _swap(staged: Path, target: Path) -> None:
    if not target.exists():
        staged.rename(target)
    elif not _exchange(staged, target):
        try:
            target.rename(_beside(target, "earlier"))
            staged.rename(target)
        finally:
            recover(target)


def recover(target: Path) -> None:
    """After a kill between two renames, put the earlier folder back. Once the new one is there, delete it."""
    if (earlier := _beside(target, "earlier")).exists():
        if target.exists():
            shutil.rmtree(earlier)
        else:
            earlier.rename(target)
