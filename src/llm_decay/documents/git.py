"""The files that differ between two states of a git repository. Only plumbing is run, and none of it writes."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, NamedTuple

from llm_decay.core.errors import UserError
from llm_decay.documents.disk import read_file
from llm_decay.documents.versions import Document, Version, check_encoding, decoded, paired

_GIT = ["git", "--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false"]
_ABSENT, _SUBMODULE = "000000", "160000"
_CHUNK = 2**20


class _Entry(NamedTuple):
    name: str
    mode: str
    # All zeros for a file in the working tree.
    blob: str


def _run(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run([*_GIT, *arguments], capture_output=True, stdin=subprocess.DEVNULL, check=False)
    except FileNotFoundError as error:
        raise UserError("git is not installed. Install it, or give two files or folders.") from error


def _git(*arguments: str) -> str:
    if (done := _run(*arguments)).returncode:
        raise UserError(f"git says: {os.fsdecode(done.stderr).strip()}")
    return os.fsdecode(done.stdout).removesuffix("\n")


def _resolved(revision: str) -> str:
    return _run("rev-parse", "--verify", "--quiet", "--end-of-options", revision).stdout.decode().strip()


def is_revision(words: str) -> bool:
    """Or a range of them."""
    return bool(words.strip(".")) and all(_resolved(end or "HEAD") for end in words.replace("...", "..").split(".."))


def _tree(revision: str) -> str:
    if (found := _resolved(revision)) and (tree := _resolved(f"{found}^{{tree}}")):
        return tree
    if revision == "HEAD":
        # There is no commit yet.
        return _git("hash-object", "-t", "tree", "--stdin")
    raise UserError(f"This repository has no revision '{revision}'. A shallow clone may lack it.")


def _ends(revision: str) -> list[str]:
    """One tree, or two for A..B. As in git, A...B starts where B branched from A."""
    if "..." in revision:
        ends = [end or "HEAD" for end in revision.split("...", 1)]
        last = [_tree(end) for end in ends][-1]
        if not (base := _run("merge-base", *map(_resolved, ends)).stdout.decode().strip()):
            raise UserError(f"{' and '.join(ends)} have no commit in common. A shallow clone may lack it.")
        return [_tree(base), last]
    return [_tree(end or "HEAD") for end in revision.split("..", 1)]


def _changed(trees: list[str], staged: bool, paths: Sequence[str]) -> tuple[list[_Entry], list[_Entry]]:
    command = ["diff-tree", "-r"] if len(trees) == 2 else ["diff-index", *["--cached"] * staged]
    words = _git(
        *command, "--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=dirty", *trees, "--", *paths
    )
    olds, news = {}, {}
    for facts, name in zip(*[iter(words.split("\0"))] * 2, strict=False):
        old_mode, new_mode, old_blob, new_blob, status = facts.lstrip(":").split()
        if status == "U":
            raise UserError(f"{name} has a merge conflict. Resolve it, or leave out --staged.")
        olds[name], news[name] = _Entry(name, old_mode, old_blob), _Entry(name, new_mode, new_blob)
    if len(trees) == 1 and not staged:
        everywhere = [_git("rev-parse", "--show-cdup") or "."]
        untracked = _git(
            "ls-files", "--others", "--exclude-standard", "--full-name", "-z", "--", *(paths or everywhere)
        )
        news |= {name: _Entry(name, "", "0") for name in untracked.split("\0") if name}
    before, after = ([entry for entry in side.values() if entry.mode != _ABSENT] for side in (olds, news))
    return before, after


def _blob(requests: IO[bytes], replies: IO[bytes], entry: _Entry) -> Iterator[bytes]:
    requests.write(f"{entry.blob}\n".encode())
    requests.flush()
    if len(header := replies.readline().split()) != 3:
        raise UserError(f"git cannot find its copy of {entry.name}. A partial clone may lack it.")
    for left in range(int(header[2]), 0, -_CHUNK):
        yield replies.read(min(left, _CHUNK))
    replies.readline()


def from_git(
    revision: str = "HEAD", staged: bool = False, paths: Sequence[str] = (), encoding: str = "utf-8"
) -> Document:
    """From a revision to the working tree, or to what is `staged`, or over a range. Ignored files are left out."""
    check_encoding(encoding)
    if (found := _run("rev-parse", "--git-dir")).returncode:
        cause = os.fsdecode(found.stderr).strip()
        raise UserError(f"Give two files or folders, or run this in a git repository. git says: {cause}")
    trees = _ends(revision)
    if staged and len(trees) == 2:
        raise UserError(f"--staged compares the index with one revision, and {revision} is a range.")
    top = Path(_git("rev-parse", "--show-toplevel")) if len(trees) == 1 else Path()
    with subprocess.Popen([*_GIT, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as blobs:

        def version(entry: _Entry) -> Version:
            assert blobs.stdin
            assert blobs.stdout
            name, path, is_stored = entry.name, top / entry.name, bool(entry.blob.strip("0"))
            if entry.mode == _SUBMODULE or (not is_stored and path.is_dir() and not path.is_symlink()):
                commit = entry.blob if is_stored else _run("-C", str(path), "rev-parse", "HEAD").stdout.decode().strip()
                return decoded(name.rstrip("/"), name, [f"Subproject commit {commit}\n".encode()], "utf-8", _SUBMODULE)
            if is_stored:
                return decoded(name, name, _blob(blobs.stdin, blobs.stdout, entry), encoding, entry.mode)
            read = read_file(path, name, encoding, follows_links=False)
            return replace(read, path=name, mode=entry.mode or read.mode)

        before, after = ([version(entry) for entry in side] for side in _changed(trees, staged, paths))
    # Git lists a file whose date alone has changed.
    pairs = [
        (old, new)
        for old, new in paired(before, after, is_one_document=False)
        if not (old and new) or (old.name, old.sha256, old.mode) != (new.name, new.sha256, new.mode)
    ]
    return Document(sorted(pairs, key=lambda pair: next(side.name for side in reversed(pair) if side)))
