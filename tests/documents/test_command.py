import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from llm_decay.cli import main
from llm_decay.core.errors import UserError
from llm_decay.core.layout import PACKAGE
from llm_decay.documents.comparing import compare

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
            "~ b.txt:2 row apple, 12",
            "    count: 12 -> 13",
            "- a.csv:3 row: pear,7",
            "+ b.txt:4 row: fig,1",
            "Score 0.400 as spreadsheet: 2 kept, 1 altered, 1 missing, 1 invented.",
        ],
    )
    assert "\x1b[31m- a.csv:3 row" in diff("a.csv", "b.txt", "--color").output
    assert [diff("a.csv", "b.txt", f"--fail-under={bar}").exit_code for bar in (0.4, 0.5)] == [0, 1]


def test_folders_as_json():
    files = {"a__t_csv": TABLE, "a__n_json": "[1]", "a___hidden": b"\xff", "b__t_csv": TABLE}
    found = json.loads(diff("a", "b", "--json", **files).stdout)
    assert [found[key] for key in ("score", "kept", "altered", "missing", "invented")] == [4 / 6, 4, 0, 2, 0]
    assert [(change["file"], change["after"]) for change in found["changes"]] == [(".hidden", None), ("n.json", None)]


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
        (["a.txt", "a.txt", "--encoding=rot13"], "There is no text encoding 'rot13'"),
        (["a.txt", "deep.json", "--domain=json"], "The candidate deep.json is nested more than 100 levels deep"),
        (["a.txt", "a.txt", "--json", "--markdown"], "Choose one of"),
        ([], "Give two files or folders, or run this in a git repository"),
        (["a.txt", "a.txt", "--domain=poetry"], "There is no domain 'poetry'"),
        (["wide.csv", "a.txt"], "wide.csv is not UTF-8 text"),
        (["image.csv", "a.txt"], "image.csv is not UTF-8 text"),
    ],
)
def test_bad_input_is_named(arguments, message):
    shown = diff(*arguments, a_txt=TABLE, wide_csv=TABLE.encode("utf-16"), image_csv=b"GIF\0\0", deep_json="[" * 200)
    assert (shown.exit_code, message in shown.stderr) == (2, True)


def test_it_loads_only_the_parser_that_it_needs():
    Path("a.csv").write_text(TABLE)
    command = [sys.executable, "-X", "importtime", "-m", "llm_decay", "diff", "a.csv", "a.csv"]
    done = subprocess.run(command, env={"PYTHONPATH": PACKAGE.parent}, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert loaded & {"rapidfuzz", "pandas", "pydantic", "rdkit", "sqlglot"} == {"rapidfuzz"}


def as_json(*arguments, **files):
    return json.loads(diff(*arguments, "--json", **files).stdout)


def rows(numbers, form="{0},{0}.5\n"):
    return "id,size\n" + "".join(map(form.format, numbers))


def test_a_finding_has_its_files_lines_and_words():
    [change] = as_json(
        "a.md", "b.md", a_md="# Tea\n\nBoil it\nfor 3 minutes.\n", b_md="\n# Tea\n\nBoil it\nfor 8 minutes.\n"
    )["changes"]
    assert [change[key] for key in ("old_file", "old_line", "new_file", "new_line")] == ["a.md", 4, "b.md", 5]
    assert (change["old"], change["new"]) == ("Boil it\nfor 3 minutes.", "Boil it\nfor 8 minutes.")
    assert [words["marked"] for words in change["words"]] == ["Boil it for [-3-]{+8+} minutes."]


def test_a_free_change_is_noted_even_on_the_line_of_a_counted_one():
    found = as_json("a.csv", "b.csv", a_csv="name,size,count\npot,1.10,3\n", b_csv="name,size,count\npot,1.1,4\n")
    assert (found["altered"], [(note["kind"], note["line"]) for note in found["notes"]]) == (
        1,
        [("form of a number", 2)],
    )


def test_of_equal_lines_it_points_at_the_one_that_was_lost():
    text = "a = 1  # why\nb = 2  # why\nc = 3  # why\n"
    found = as_json("a.py", "b.py", a_py=text, b_py=text.replace("  # why", "", 1))
    assert ([(change["outcome"], change["line"]) for change in found["changes"]], found["notes"]) == (
        [("missing", 1)],
        [],
    )


def test_a_long_report_is_cut_with_a_count_and_a_flag_shows_the_rest():
    files = {"a_csv": rows(range(3000)), "b_csv": rows(range(0, 3000, 2), "{0},{0}.50\n")}
    cut, whole = diff("a.csv", "b.csv", **files).stdout, diff("a.csv", "b.csv", "--all").stdout
    [left] = re.findall(r"([\d,]+) more changes in b.csv", cut)
    assert cut.count("\n- ") + cut.startswith("- ") + int(left.replace(",", "")) == 1500
    assert "1,495 more notes on b.csv: form of a number" in cut
    assert (whole.count("- a.csv:"), whole.count("note b.csv:"), "more" in whole) == (1500, 1500, False)


def test_markdown_keeps_a_document_inside_code_and_within_a_comments_size():
    hostile = "````\n<img src=x> @everyone [a](b)\n````\n"
    files = {
        "a__`n`_txt": "one\n",
        "b__`n`_txt": f"one\n{hostile}",
        "a__t_csv": rows(range(9000)),
        "b__t_csv": rows([]),
    }
    shown = diff("a", "b", "--markdown", **files).stdout
    page = MarkdownIt().render(shown)
    assert ("<img" in page, "<a " in page, "&lt;img src=x&gt;" in page) == (False, False, True)
    assert "<code>b/`n`.txt</code>" in page
    assert (len(shown) < 65_536, "`--all` shows the rest" in shown) == (True, True)


def test_an_encoding_is_named_and_never_guessed():
    files = {"a_csv": "town\nKöln\n".encode("cp1252"), "b_csv": "town\nKölle\n".encode("cp1252")}
    refused = diff("a.csv", "b.csv", **files)
    assert (refused.exit_code, "a.csv is not UTF-8 text, at line 2. Give its --encoding" in refused.stderr) == (2, True)
    assert "Kölle" in diff("a.csv", "b.csv", "--encoding", "cp1252").stdout
    assert diff("c.csv", "b.csv", c_csv="town\nKölle\n").stdout.startswith("b.csv:2: no longer parses: it is not UTF-8")
    ends = {"a_txt": b"\xff\xfex\0", "b_txt": b"\xfe\xff\0x"}
    assert [
        note["kind"] for note in as_json("a.txt", "b.txt", "--encoding=utf-16", "--domain=text", **ends)["notes"]
    ] == ["encoding"]


def test_unknown_text_goes_by_lines_and_binary_files_by_bytes():
    files = {"a__LICENSE": "Free.\n", "b__LICENSE": "Not free.\n", "a__x_png": b"\x89\0\1", "b__x_png": b"\x89\0\2"}
    found = as_json("a", "b", **files)
    assert [note["kind"] for note in found["notes"]] == ["compared by lines", "compared by bytes"]
    assert {change["file"] for change in found["changes"]} == {"LICENSE", "x.png"}
    assert as_json("a/x.png", "b/x.png")["score"] == 0


def test_a_file_past_a_limit_is_refused_alone_and_read_by_lines_among_others():
    files = {
        "a__x_json": "[]\n",
        "b__x_json": "[" * 200,
        "a__y_csv": "y" * 2_000_001,
        "b__y_csv": "y" * 2_000_001 + "\nz",
    }
    found = as_json("a", "b", **files)
    assert (found["domains"], sum("which is the limit" in note["text"] for note in found["notes"])) == (["text"], 2)
    refused = diff("a/y.csv", "b/y.csv")
    assert (refused.exit_code, "The reference a/y.csv has more than 2,000,000 characters" in refused.stderr) == (
        2,
        True,
    )


def test_of_a_large_folder_only_the_changed_files_are_read():
    files = {f"{side}__{n}_csv": TABLE for side in "ab" for n in range(1001)} | {"b__7_csv": TABLE + "fig,1\n"}
    found = as_json("a", "b", **files)
    assert (found["kept"], found["invented"], "leaves out the 1,000 unchanged" in found["warnings"][0]) == (4, 1, True)


def test_check_fails_on_damage_and_not_on_an_edit():
    files = {"a_json": '{"a": 1}', "b_json": '{"a": 2}', "c_json": '{"a": 1,}'}
    assert [diff("a.json", name, "--check", **files).exit_code for name in ("b.json", "c.json")] == [0, 1]


def test_a_crash_is_an_error_and_not_damage(monkeypatch):
    monkeypatch.setattr("llm_decay.documents.report.as_lines", None)
    assert diff("a.csv", "a.csv", "--fail-under=1", a_csv=TABLE).exit_code == 2


@pytest.mark.parametrize(("package", "domain", "name"), [("chess", "chess", "pgn"), ("ly", "musicsheet", "ly")])
def test_without_the_gpl_parsers_their_files_go_by_lines(monkeypatch, package, domain, name):
    for module in [module for module in sys.modules if module.partition(".")[0] == package]:
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"llm_decay.documents.domains.{domain}", raising=False)
    found = as_json(f"a.{name}", f"b.{name}", **{f"a_{name}": "e4 e5\n", f"b_{name}": "e4 e6\n"})
    assert (found["domains"], found["altered"], "extra `gpl`" in found["notes"][0]["text"]) == (["text"], 1, True)
    with pytest.raises(UserError, match="extra `gpl`"):
        compare(domain, {"a": "e4"}, {"a": "e4"})


def test_a_new_image_is_not_taken_for_a_lost_text_that_no_longer_parses():
    for name, content in {"a/notes.txt": b"Hello\n", "b/logo.png": b"\x89PNG\0"}.items():
        Path(name).parent.mkdir()
        Path(name).write_bytes(content)
    result = CliRunner().invoke(main, ["diff", "a", "b", "--check"])
    assert (result.exit_code, "renamed" in result.output) == (0, False)
