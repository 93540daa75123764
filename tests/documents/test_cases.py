"""Small cases, each of a kind of fault. In cases.jsonl, `why` says what the report once got wrong."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from llm_decay.cli import main

CASES = {
    case["name"]: case for case in map(json.loads, Path(__file__).with_name("cases.jsonl").read_text().splitlines())
}
# What the report says, beyond what `want` asks.
SAYS = {
    "cif-renamed-column": "9 kept, 1 altered, 0 missing",
    "csv-add-column": "3 kept, 1 altered, 0 missing, 1 invented",
    "csv-delimiter": "a[-,-]{+;+}b",
    "csv-thousands": "[-3.000-]{+3+}",
    "fiction-quotes": "characters flattened",
    "folder-binary-file": "new/a.csv:2",
    "folder-hidden-files": "new/.github/workflows/ci.yml:1",
    "folder-unknown-file": "new/a.csv:2",
    "json-bom": "byte-order mark: added",
    "json-extra-brace": "9 kept, 1 altered, 0 missing, 0 invented",
    "json-list-shift": 'tags: [-"p", -]"q", "r", "s", "t"\n',
    "json-truncated": "new.json:21: no longer parses as json",
    "md-fence-language-hidden": "python -> bash",
    "md-renumber-hidden": "[-5-]{+2+}. Open",
    "md-table-one-record": "12 kept, 1 altered",
    "md-table-second-change-hidden": "- old.md:13 row (in table): | part10 |",
    "python-comment-rewrap": "Score 1.000",
    "python-second-change-hidden": '"limit_19": [-29-]{+999+}',
    "python-smart-quote": "15 kept, 1 altered, 0 missing, 0 invented",
    "shell-crlf": "LF became CRLF",
    "srt-renumber-hidden": "[-2-]{+7+}",
    "unknown-gtfs-calendar": "as transit",
    "unknown-xml": "text: 1 -> 2",
    "utf16-candidate": "byte-order mark of UTF-16",
    "xml-lost-end-tag": "9 kept, 1 altered, 0 missing, 0 invented",
    "yaml-anchors-expanded": "[- &shared-]",
    "yaml-one-fault-loses-all": "17 kept, 0 altered, 0 missing",
    "yaml-renamed-section": "8 kept, 1 altered, 0 missing",
}


def run(files, *flags):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    sides = sorted({name.partition("/")[0] for name in files}, reverse=True)
    shown, as_json = (CliRunner().invoke(main, ["diff", *sides, *flags, *more]) for more in ([], ["--json"]))
    assert (shown.exit_code, as_json.exit_code) == (0, 0), shown.output
    return shown.stdout, json.loads(as_json.stdout)


def pair(name, old, new):
    return run({f"old.{name}": old.encode(), f"new.{name}": new.encode()})


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    case = CASES[name]
    files = {path: content.encode("latin-1") for path, content in case["files"].items()}
    shown, found = run(files, *["--domain", case["domain"]] * bool(case["domain"]))
    assert found["score"] < 1 or (found["notes"] and case["want"] != "below 1")
    assert found["score"] == 1 or case["want"] != "1"
    assert (found["warnings"], SAYS.get(name, "") in shown) == ([], True)


MEANING = [
    ("css", "a .b { top: 0 }\n", " .b", ".b"),
    ("sh", "a=1\n", "=", "= "),
    ("sh", "echo '$a'\n", "'$a'", '"$a"'),
    ("sh", "cat <<E\n  a\nE\n", "  a", "a"),
    ("sh", "cp a \\\n  b\n", "\\", "\\ "),
    ("sh", "#!/bin/sh\nls\n", "#!", "\n#!"),
    ("js", "function f() { return 1 }\n", "return ", "return\n"),
    ("js", "if (a) {\n b()\n c()\n}\n", " c()\n}", "}\nc()"),
    ("js", "x = `a  b`\n", "  ", " "),
    ("c", "float x = 1.0 / 2;\n", "1.0", "1"),
    ("go", "package a\nvar x = 'a'\n", "'a'", '"a"'),
    ("toml", "a = 1.0\n", "1.0", "1"),
    ("toml", "[a]\nx = 1\n[b]\n", "x = 1\n[b]", "[b]\nx = 1"),
    ("env", "A=1\nB=${A}\n", "A=1\nB=${A}", "B=${A}\nA=1"),
    ("env", "A='$x'\n", "'$x'", '"$x"'),
    ("ini", "[s]\na = 1\na = 2\n", "1\na = 2", "2\na = 1"),
    ("json", '{"a": 1, "a": 2}', '1, "a": 2', '2, "a": 1'),
    ("yaml", "a: 1\n# why\nb: 2\nc: 3\n", "# why\nb: 2", "b: 2\n# why"),
    ("yaml", "a: |\n  x\n  y\n", "|", ">"),
    ("html", "<p>not <b>able</b></p>", "not ", "not"),
    ("html", "<pre>a\n  b</pre>", "  b", "b"),
    ("xml", "<a><version>1.10</version></a>", "1.10", "1.1"),
    ("xml", "<p><b>a</b> b</p>", " b<", "b<"),
    ("md", "one  \ntwo\n", "  ", ""),
    ("md", "*a*\n", "*a*", "\\*a\\*"),
    ("md", "[a]: x\n[b]: y\n", "x\n", "x "),
    ("md", "| a |\n|---|\n| 1 |\n", "1 |", "1 | 2 |"),
    ("tex", "\\begin{verbatim}\n a\n\\end{verbatim}\n", " a", "a"),
    ("bib", "@book{a, month = jan}\n", "jan", "{jan}"),
    ("sql", "CREATE TABLE a (b BIGSERIAL, c JSONB);", "JSONB", "JSON"),
    ("sql", "BEGIN;\nDELETE FROM a;\nROLLBACK;\n", "DELETE FROM a;\nROLLBACK;", "ROLLBACK;\nDELETE FROM a;"),
    ("sql", "UPDATE a SET b=1;\nDELETE FROM a;\nDROP VIEW c;", "UPDATE a SET b=1;\nDELETE FROM a;",
     "DELETE FROM a;\nUPDATE a SET b=1;"),
    ("sql", 'CREATE TABLE a ("Id" INT);', '"Id"', "Id"),
    ("sql", "CREATE TYPE m AS ENUM ();CREATE TABLE c (d m);", "CREATE TYPE m AS ENUM ();CREATE TABLE c (d m);",
     "CREATE TABLE c (d m);CREATE TYPE m AS ENUM ();"),
    ("md", "1. a\n2. b\n", "2.", "2)"),
    ("tex", "\\verb|a  b|\n", "  ", " "),
    ("tex", "a%\nb\n", "%", " %"),
    ("srt", "1\n0:00:01,000 --> 0:00:02,000\na\n\n2\n0:00:03,000 --> 0:00:04,000\nb\n", "\n\n", "\n"),
    ("cif", "data_x\n_a '?'\n", "'?'", "?"),
    ("sh", "a\\\nb\n", "a", "a "),
    ("zone", "$TTL 60\na A 1.1.1.1\n$TTL 90\n", "a A 1.1.1.1\n$TTL 90", "$TTL 90\na A 1.1.1.1"),
    ("dot", "graph {\nnode [color=red]\na\n}", "node [color=red]\na", "a\nnode [color=red]"),
    ("cir", "* t\nR1 a b 1\n.end\n", "R1 a b 1\n.end", ".end\nR1 a b 1"),
    ("lean", "import A\ndef x := 1\n", "import A\ndef x := 1", "def x := 1\nimport A"),
    ("mk", "a:\n\tls\n", "\t", "    "),
    ("mk", "A = b\n", "b", "b "),
    ("ledger", "1/2 A\n  B  $1\nyear 2021\n", "1/2 A\n  B  $1\nyear 2021", "year 2021\n1/2 A\n  B  $1"),
    ("conllu", "1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n", "\ta\ta", "  a  a"),
]  # fmt: skip


@pytest.mark.parametrize(("ending", "text", "old", "new"), MEANING, ids=range(len(MEANING)))
def test_order_white_space_and_types_count_where_they_change_the_meaning(ending, text, old, new):
    found = pair(ending, text, text.replace(old, new, 1))[1]
    assert (found["score"] < 1, found["warnings"]) == (True, [])


@pytest.mark.parametrize(
    ("ending", "old", "new"),
    [
        ("md", "__a__ &amp; [b](<c> 'd')\n", '**a** & [b](c "d")\n'),
        ("js", "// one two\n// three\nf(a, b)\n", "// one\n// two three\nf(\n  a,\n  b,\n);\n"),
        ("toml", "a = {b = 1_000}\n", "[a]\nb = 1000\n"),
        ("py", "type A = int\nx = 'a'\n", 'type A = int\nx = "a"\n'),
        ("html", "<ul><li>a<li>b<br></ul>", "<ul>\n <li>a</li>\n <li>b<br/></li>\n</ul>"),
        ("jsonc", '{"a": [1]}', '{"a": [1,],}'),
    ],
)
def test_another_way_to_write_the_same_is_only_noted(ending, old, new):
    found = pair(ending, old, new)[1]
    assert (found["score"], bool(found["notes"]), found["warnings"]) == (1, True, [])


@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ("toml", "[{}]\na = 1\nb = 2\nc = 3\n"),
        ("json", '{{"x": {{"{}": {{"a": 1, "b": [2], "c": 3}}}}}}'),
        ("ini", "[{}]\na = 1\nb = 2\nc = 3\n"),
        ("md", "| {} | b |\n|-|-|\n| 1 | 2 |\n| 3 | 4 |\n| 5 | 6 |\n"),
        ("js", "function {}() {{ a(); b(); c() }}"),
    ],
)
def test_a_renamed_holder_is_one_altered_record(ending, text):
    assert "3 kept, 1 altered, 0 missing, 0 invented" in pair(ending, text.format("was"), text.format("now"))[0]


def test_the_cause_of_a_syntax_error_is_no_note():
    shown, found = pair("json", '{\n"a": 1,\n"b": 2\n}\n', '{\n"a": 1\n"b": 2\n}\n')
    assert (
        shown.splitlines()[0]
        == "new.json:3: no longer parses as json: Expecting ',' delimiter (the cause is on line 2)"
    )
    assert (found["notes"], '"a": 1[-,-]' in shown) == ([], True)
