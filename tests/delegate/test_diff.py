import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from llm_decay.cli import main
from llm_decay.core.layout import PACKAGE

TABLE = "fruit,count\napple,12\npear,7\nplum,30\n"


def diff(*arguments, **files):
    for name, content in files.items():
        path = Path(name.replace("__", "/").replace("_", "."))
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return CliRunner().invoke(main, ["diff", *arguments])


def test_it_shows_each_change_and_infers_the_domain():
    shown = diff("a.csv", "b.txt", a_csv=TABLE, b_txt="fruit,count\napple,13\nplum,30\nfig,1\n")
    assert (shown.exit_code, shown.output.splitlines()) == (
        0,
        [
            "a.csv",
            "~ row apple, 12",
            "    count: 12 -> 13",
            "- row pear, 7",
            "+ row fig, 1",
            "Score 0.400 as spreadsheet: 2 kept, 1 altered, 1 missing, 1 invented.",
        ],
    )
    assert "\x1b[31m- row pear" in diff("a.csv", "b.txt", "--color").output
    assert [diff("a.csv", "b.txt", f"--fail-under={bar}").exit_code for bar in (0.4, 0.5)] == [0, 1]


def test_folders_as_json():
    files = {"a__t_csv": TABLE, "a__n_json": "[1]", "a___hidden": b"\xff", "b__t_csv": TABLE}
    found = json.loads(diff("a", "b", "--json", **files).stdout)
    assert [found[key] for key in ("score", "kept", "altered", "missing", "invented")] == [0.8, 4, 0, 1, 0]
    assert [(change["file"], change["after"]) for change in found["changes"]] == [("n.json", None)]


def test_a_rejected_reference_gets_a_score_and_a_warning_and_any_candidate_a_score():
    shown = diff("a.json", "b.json", "--json", a_json='{"a": 1, "b": 2,', b_json=b"\xff\0")
    assert (shown.exit_code, json.loads(shown.stdout)["score"]) == (0, 0)
    assert "a.json does not all parse as json" in shown.stderr


def test_a_document_cannot_steer_the_terminal():
    shown = diff("a.csv", "b.csv", "--color", a_csv=TABLE, b_csv=TABLE + "\x1b[2Jfig,1\n").output
    assert ("\x1b[2J" in shown, r"\x1b[2Jfig" in shown) == (False, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.csv", "a.txt"], "'gone.csv' does not exist"),
        (["a.txt", "a.txt"], "Give --domain: one of aviation, earncall"),
        (["a.txt", "a.txt", "--domain=poetry"], "There is no domain 'poetry'"),
        (["wide.csv", "a.txt"], "wide.csv is not UTF-8 text"),
        (["image.csv", "a.txt"], "image.csv is not UTF-8 text"),
    ],
)
def test_bad_input_is_named(arguments, message):
    shown = diff(*arguments, a_txt=TABLE, wide_csv=TABLE.encode("utf-16"), image_csv=b"GIF\0\0")
    assert (shown.exit_code > 0, message in shown.stderr) == (True, True)


def test_it_loads_only_the_parser_that_it_needs():
    Path("a.csv").write_text(TABLE)
    command = [sys.executable, "-X", "importtime", "-m", "llm_decay", "diff", "a.csv", "a.csv"]
    done = subprocess.run(command, env={"PYTHONPATH": PACKAGE.parent}, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert loaded & {"rapidfuzz", "pandas", "pydantic", "rdkit", "sqlglot"} == {"rapidfuzz"}
