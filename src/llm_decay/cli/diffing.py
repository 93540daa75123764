"""`llm-decay diff`."""

import json
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from llm_decay.core.errors import UserError
from llm_decay.core.terminal import say

if TYPE_CHECKING:
    from llm_decay.documents.versions import Document

_DAMAGE, _ERROR = 1, 2


def _from_git(words: tuple[str, ...], revision: str | None, staged: bool, encoding: str) -> "Document":
    """Without --rev, leading words that name no file are revisions."""
    from llm_decay.documents import git

    revisions, paths = list[str](), list(words)
    while not revision and paths and len(revisions) < 2 and not os.path.lexists(paths[0]) and git.is_revision(paths[0]):
        revisions.append(paths.pop(0))
    absent = [path for path in paths if not os.path.lexists(path)]
    if len(paths) == 2 and not (revision or revisions or staged):
        raise UserError(f"'{absent[0]}' does not exist.")
    document = git.from_git(revision or "..".join(revisions) or "HEAD", staged, paths, encoding)
    if absent and not document.pairs:
        raise UserError(f"'{absent[0]}' does not exist, and is no revision and no changed file of this repository.")
    return document


def _document(
    words: tuple[str, ...], revision: str | None, staged: bool, encoding: str, changed_only: bool, name: str | None
) -> "Document":
    from llm_decay.documents import disk

    if revision or staged or len(words) != 2 or not all(map(os.path.lexists, words)):
        return _from_git(words, revision, staged, encoding)
    # git difftool hands over temporary files, and says in BASE what they are copies of.
    name = name or (os.environ.get("BASE", "") if "GIT_DIFF_PATH_TOTAL" in os.environ else "")
    return disk.from_paths(Path(words[0]), Path(words[1]), encoding, changed_only, name)


def _report(
    document: "Document",
    domain: str | None,
    as_json: bool,
    markdown: bool,
    whole: bool,
    color: bool | None,
    fail_under: float,
    check: bool,
) -> int:
    from llm_decay.documents import comparing, report
    from llm_decay.documents.markdown import as_markdown

    with comparing.no_collection():
        found = comparing.compare_document(document, domain and domain.lower())
        if as_json:
            text = json.dumps(report.as_json(found), indent=1)
        else:
            text = "\n".join(as_markdown(found, whole) if markdown else report.as_lines(found, whole))
    with suppress(BrokenPipeError):
        click.echo(text, color=False if color is None and os.environ.get("NO_COLOR") else color)
    for warning in found.warnings:
        say(f"Warning: {report.printable(warning)}", err=True)
    is_damaged = check and any(file.syntax_error or file.damage for file in found.files)
    return _DAMAGE if is_damaged or found.score < fail_under else 0


@click.command()
@click.argument("reference", required=False)
@click.argument("candidate", required=False)
@click.argument("paths", nargs=-1)
@click.option("--rev", "revision", metavar="REVISION", help="A git revision to compare with, or a range: A..B, A...B.")
@click.option("--staged", "--cached", is_flag=True, help="Compare git's index, and not the working tree.")
@click.option("--domain", metavar="NAME", help="The format, or `text`, or `binary`. Default: inferred from file names.")
@click.option("--encoding", metavar="NAME", default="utf-8", show_default=True, help="How to decode the files.")
@click.option("--name", metavar="PATH", help="The real name of two temporary files, which tells their format.")
@click.option("--changed-only", is_flag=True, help="Leave a folder's unchanged files out of the score.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--markdown", is_flag=True, help="Print Markdown, for a pull request.")
@click.option("--all", "whole", is_flag=True, help="Do not cut a long report.")
@click.option("--color/--no-color", default=None, help="Default: colour on a terminal, unless NO_COLOR is set.")
@click.option("--fail-under", type=click.FloatRange(0, 1), default=0, help="Exit with status 1 below this score.")
@click.option("--check", is_flag=True, help="Exit with status 1 if a file no longer parses, or has a model's damage.")
def diff(
    reference: str | None,
    candidate: str | None,
    paths: tuple[str, ...],
    revision: str | None,
    staged: bool,
    encoding: str,
    changed_only: bool,
    name: str | None,
    **options: Any,
) -> None:
    """Show all that an edit did to a document, record by record.

    REFERENCE and CANDIDATE are two files, two folders or two git revisions, and PATHS narrow a repository. With no
    CANDIDATE it is the working tree, and with no REFERENCE that is HEAD.

    The score is the share of records intact, from 0 to 1. An error exits with status 2.
    """
    if options["as_json"] and options["markdown"]:
        raise click.UsageError("Choose one of --json and --markdown.")
    words = tuple(word for word in (reference, candidate, *paths) if word is not None)
    try:
        status = _report(_document(words, revision, staged, encoding, changed_only, name), **options)
    except (UserError, OSError) as error:
        say(f"Error: {error}", err=True)
        status = _ERROR
    # Python's own status for a crash is the one that means damage here.
    except Exception:
        say(traceback.format_exc(), err=True)
        status = _ERROR
    sys.exit(status)
