"""`diff` in a repository of the test's own."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from llm_decay.cli import main
from llm_decay.core.layout import PACKAGE, WORKFLOW

TABLE = "fruit,count\napple,12\npear,7\nplum,30\n"
COMMAND = f"PYTHONPATH={shlex.quote(str(PACKAGE.parent))} {shlex.quote(sys.executable)} -m llm_decay"


def git(*arguments, check=True):
    return subprocess.run(["git", *arguments], capture_output=True, text=True, check=check)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def commit(files):
    write(files)
    git("add", "-A")
    git("commit", "-m", "Edit")


def changed(*arguments):
    found = json.loads(CliRunner().invoke(main, ["diff", "--json", *arguments]).stdout)
    return sorted({(change["file"], change["outcome"]) for change in found["changes"]}), found["notes"]


@pytest.fixture(autouse=True)
def repository(in_scratch_folder, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    git("init", "-b", "main")
    git("config", "user.name", "x")
    git("config", "user.email", "x@example.org")


def test_the_working_tree_against_head_from_any_folder_and_nothing_is_written(monkeypatch):
    odd = "-n \x1b[2J*\n.csv"
    commit({"a.csv": TABLE, odd: TABLE, "sub/same.txt": "x\n", "gone.txt": "y\n", ".gitignore": "*.log\n"})
    write({"a.csv": TABLE.replace("12", "13"), odd: TABLE + "fig,1\n", ".new": "z\n", "a.log": "z\n"})
    Path("gone.txt").unlink()
    os.utime("sub/same.txt", (1, 1))
    before = {path: path.read_bytes() for path in Path(".git").resolve().rglob("*") if path.is_file()}
    monkeypatch.chdir("sub")
    assert changed() == ([(odd, "invented"), (".new", "invented"), ("a.csv", "altered"), ("gone.txt", "missing")], [])
    assert changed("--", f"../{odd}")[0] == [(odd, "invented")]
    assert "\x1b[2J" not in CliRunner().invoke(main, ["diff", "--color"]).stdout
    assert {path: path.read_bytes() for path in Path("../.git").resolve().rglob("*") if path.is_file()} == before


def test_revisions_ranges_and_the_index():
    commit({"a.csv": TABLE})
    git("branch", "topic")
    commit({"b.txt": "b\n"})
    git("checkout", "topic")
    commit({"a.csv": TABLE + "fig,1\n"})
    write({"c.txt": "c\n", "d.txt": "d\n"})
    git("add", "c.txt")
    a, b, c, d = ("a.csv", "invented"), ("b.txt", "missing"), ("c.txt", "invented"), ("d.txt", "invented")
    assert changed("--staged")[0] == [c]
    assert changed("HEAD~1")[0] == [a, c, d]
    assert changed("--rev", "main...HEAD")[0] == changed("HEAD~1", "a.csv")[0] == [a]
    assert changed("main", "topic")[0] == changed("main..topic")[0] == [a, b]


def test_renames_modes_and_links_are_reported_and_no_link_is_followed():
    write({"secret.log": "key\n"})
    Path("link").symlink_to("a.csv")
    commit({"a.csv": TABLE, "run": "ls\n", ".gitignore": "*.log\n"})
    Path("a.csv").rename("b.csv")
    Path("run").chmod(0o755)
    Path("link").unlink()
    Path("link").symlink_to("secret.log")
    shown = CliRunner().invoke(main, ["diff"]).stdout
    assert "renamed: it was a.csv" in shown
    assert "run mode: 100644 became 100755" in shown
    assert ("secret.log" in shown, "key" in shown) == (True, False)


@pytest.mark.parametrize(
    "arguments", [["--rev=--output=x"], ["--rev", "nothing"], ["typo.csv"], ["--staged", "HEAD..HEAD"]]
)
def test_a_bad_revision_or_path_is_an_error(arguments):
    commit({"a.csv": TABLE})
    shown = CliRunner().invoke(main, ["diff", *arguments])
    assert (shown.exit_code, arguments[-1].removeprefix("--rev=") in shown.stderr, Path("x").exists()) == (
        2,
        True,
        False,
    )


def test_as_a_difftool_it_knows_the_real_names():
    commit({"sub/a.csv": TABLE})
    commit({"sub/a.csv": TABLE.replace("12", "13"), "b.json": "[1]\n"})
    shown = git("difftool", "--no-prompt", "--extcmd", f"{COMMAND} diff", "HEAD~1", "HEAD").stdout
    assert ("~ sub/a.csv:2 row apple" in shown, "+ b.json: new file, 1 record" in shown) == (True, True)


def test_the_hook_lets_a_first_commit_pass_and_stops_a_damaged_one():
    [hook] = yaml.safe_load((WORKFLOW / ".pre-commit-hooks.yaml").read_text())
    write({".git/hooks/pre-commit": f"#!/bin/sh\n{hook['entry'].replace('llm-decay', COMMAND)}\n"})
    Path(".git/hooks/pre-commit").chmod(0o755)
    commit({"a.csv": TABLE})
    write({"a.csv": "fruit,count\napple,12\n... (rest unchanged)\n"})
    stopped = git("commit", "-am", "Damage", check=False)
    assert (stopped.returncode, "a.csv:3: placeholder" in stopped.stderr) == (1, True)
