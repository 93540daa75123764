"""The kinds of damage that are typical of models, and edits that look like them and are not."""

import pytest

from benchmarks.samples import SAMPLES
from llm_decay.documents.comparing import compare

CODE = SAMPLES["python"].text(range(6))
MIDDLE = CODE[CODE.index("def birch") : CODE.index("def hazel")]
TABLE = SAMPLES["spreadsheet"].text(range(12))
PAGE = "# Notes\n\nOne.\n\nTwo.\n"


def named(name, old, new):
    return [(damage.kind, damage.line) for damage in compare(None, {name: old}, {name: new}).files[0].damage]


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("a.py", CODE, CODE.replace(MIDDLE, "# ... rest unchanged ...\n"), [("placeholder", 10)]),
        ("a.py", CODE, CODE.replace(MIDDLE, "# (existing functions)\n"), [("placeholder", 10)]),
        ("a.csv", TABLE, TABLE[: TABLE.index("cedar")] + "...\n", [("placeholder", 4)]),
        ("a.html", "<p>a</p>\n<p>b</p>\n<p>c</p>\n", "<p>a</p>\n<!-- same as before -->\n", [("placeholder", 2)]),
        ("a.py", CODE, CODE[: CODE.index("no area", 300)], [("cut short", 13)]),
        ("a.csv", TABLE, TABLE[: TABLE.index("maple")], [("cut short", 6)]),
        ("a.json", "[\n1,\n2,\n3,\n4,\n5,\n6\n]\n", "[\n1,\n2\n]\n", [("cut short", 2)]),
        ("a.csv", TABLE, f"```csv\n{TABLE}```\n", [("code fence", 1), ("code fence", 15)]),
        ("a.md", PAGE, f"```markdown\n{PAGE}```\n", [("code fence", 1), ("code fence", 7)]),
        ("a.md", PAGE, f"Sure! Here it is.\n\n{PAGE}\nLet me know if you need more.\n", [("chat", 1), ("chat", 9)]),
        ("a.py", CODE, CODE.replace(MIDDLE, MIDDLE * 2), [("repeated block", 24)]),
        ("a.csv", TABLE, TABLE + "fig,dry,1\n" * 9, [("repeated block", 14)]),
        ("a.py", 'x = "a\\n"\n', 'x = "a\\\\n"\n', [("escapes doubled", 1)]),
        ("a.py", 'x = "a"\n', 'x = \\"a\\"\n', [("escapes doubled", 1)]),
        ("a.txt", "one\ntwo\n", "one\\ntwo\n", [("escapes doubled", 1)]),
        ("a.html", "<p>a &amp; b</p>\n", "<p>a &amp;amp; b</p>\n", [("escapes doubled", 1)]),
        ("a.txt", "x\ncafé \u2014 Köln\n", "x\ncafe -- Koeln\n", [("characters flattened", 2)]),
        ("a.txt", "café\n", "cafÃ©\n", [("characters garbled", 1)]),
        ("a.txt", "to 北京\n", "to ??\n", [("characters garbled", 1)]),
        ("a.py", 'x = "a"\n', "x = \u201ca\u201d\n", [("quotes curled", 1)]),
        ("a.py", CODE, CODE.replace(MIDDLE, ""), []),
        ("a.py", CODE, CODE.replace("# Round down for alder.", "# The rest of the area is unchanged."), []),
        ("a.py", CODE, CODE + "# Feel free to add more.\n", []),
        ("a.py", CODE, SAMPLES["python"].text(range(8)), []),
        ("a.py", CODE, CODE.replace(MIDDLE, "") + MIDDLE, []),
        ("a.md", PAGE, f"{PAGE}\n```sh\nls\n```\n", []),
        ("a.txt", "café\n", "thé\n", []),
    ],
    ids=range(27),
)
def test_damage_is_named_at_its_line(name, old, new, expected):
    assert list(dict.fromkeys(named(name, old, new))) == expected
