import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from llm_decay.core.errors import UserError
from llm_decay.core.records import read_records
from llm_decay.core.tables import read_table, write_table

EXPECTED = [("NA", 3), ("two, lines\nof text", 12)]


def read(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [(record.text("text"), record.count("likes")) for record in read_records(Path(name), ["text", "likes"])]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'text,likes\nNA,3\n"two, lines\nof text",12\n'),
        ("a.CSV", '\ufefftext,likes\r\nNA,3\r\n"two, lines\r\nof text",12'),
        ("a.csv", 'text;likes\nNA;3,0\n"two, lines\nof text";12\n'),
        ("a.tsv", 'likes\ttext\n3\tNA\n12\t"two, lines\nof text"\n'),
        ("a.csv", 'My posts\n\n Text , LIKES ,,\n\nNA, 3.0,,\n,,,\n"two, lines\nof text",12,,\n\n'),
        (
            "a.jsonl",
            '\ufeff{"Text": "NA", "likes": 3}\r\n\r\n{"text": "two, lines\\nof text", "likes": "1.2E+01", "x": 1}',
        ),
        ("a.json", json.dumps([{"text": text, "likes": likes} for text, likes in EXPECTED], indent=2)),
    ],
)
def test_files_as_people_save_them(name, content):
    assert read(name, content) == EXPECTED


def test_a_folder_of_parquet_shards():
    Path("corpus/data").mkdir(parents=True)
    for number, row in enumerate(EXPECTED):
        pd.DataFrame([row], columns=["text", "likes"]).to_parquet(f"corpus/data/{number}.parquet")
    assert [(r.text("text"), r.count("likes")) for r in read_records(Path("corpus"), ["text", "likes"])] == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "tweet,likes\nx,1\n", "no header row that names text, likes"),
        ("a.csv", "text,likes\nx,1\nhello, world,2\n", "line 3: more cells than the header"),
        ("a.csv", 'text,likes\nx,"1,234"\n', "line 2: 'likes' is '1,234'"),
        ("a.csv", "text,likes\nx,1.000\n", "line 2: 'likes' is '1.000'"),
        ("a.csv", 'text,likes\n"never closed,1\ny,2\n', "double quotes"),
        ("a.csv", "text,likes,Text\nx,1,y\n", "two columns named 'text'"),
        ("a.csv", "text,likes\ncaf\u00e9,1\n".encode("cp1252"), "not UTF-8"),
        ("a.csv", "text,likes\nx,1\n".encode("utf-16"), "not UTF-8"),
        ("a.jsonl", '{"text": "x", "likes": 1}\n{"text": \n', "line 2: not valid JSON"),
        ("a.jsonl", '{"text": "x"}\n', "line 1: no 'likes'"),
        ("a.json", '{"text": "x"}', "must hold a list"),
        ("a.parquet", "PAR1 and no more", "not a whole Parquet file"),
        ("a.jsonl", '{"text": ' + "[" * 5000 + "]" * 5000 + "}", "from line 1: it is nested too deeply"),
        ("a.json", "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("a.xlsx", "", "save it under a name ending in"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_names_the_cause(name, content, message):
    with pytest.raises(UserError, match=message):
        read(name, content)


@given(st.lists(st.text("ab=+-@'\" ,\t\r\n01NA", min_size=1), min_size=1))
# Python 3.11.7 writes a carriage return without quotes, and 3.11.17 with them.
@example(["\r"])
@example(["a\rb", "1"])
def test_our_tables_keep_text_as_text(texts):
    write_table(pd.DataFrame({"start": texts, "value": -1.5}), Path("table.csv"))
    table = read_table(Path("table.csv"))
    assert (list(table["start"]), set(table["value"])) == (texts, {-1.5})
    as_a_spreadsheet_sees_it = pd.read_csv("table.csv", dtype=str, keep_default_na=False)["start"]
    assert not as_a_spreadsheet_sees_it.str.match(r"[=+\-@\t\r]").any()


@pytest.mark.parametrize(
    ("name", "limit"), [("a.csv", "a line of more"), ("a.jsonl", "a line of more"), ("a.json", "500 MB")]
)
def test_a_file_past_a_limit_is_refused_without_being_read(name, limit):
    with Path(name).open("wb") as file:
        file.truncate(20_000_000_000)
    with pytest.raises(UserError, match=limit):
        list(read_records(Path(name), ["text"]))


@pytest.mark.parametrize(
    "names", [["007", "1.0", "1e3"], ["True", "false"], ["1", "inf"], ["nan", "1"], ["1", "a"], ["-1", "2"]]
)
@pytest.mark.parametrize("column", ["other", "condition", "a_column_to_come"])
def test_an_id_stays_text_in_any_column(column, names):
    write_table(pd.DataFrame({column: [*names, None], "value": 1, "flag": [True] * len(names) + [None]}), Path("a.csv"))
    table = read_table(Path("a.csv"))
    assert (list(table[column].dropna()), set(table["value"]), set(table["flag"].dropna())) == (names, {1}, {True})


@pytest.mark.parametrize(
    ("last", "texts"),
    [
        ("Total,,15", ["Total", "b"]),
        (',Grand total:,"1,500"', ["Total", "b"]),
        ("3,Total eclipse,15", ["Total", "b", "Total eclipse"]),
        ("sum,of all fears,15", ["Total", "b", "of all fears"]),
    ],
)
def test_a_last_row_of_totals_is_no_record(last, texts, capsys):
    Path("posts.csv").write_text(f"id,text,likes\n1,Total,5\n2,b,10\n{last}\n,,\n")
    assert [record.text("text") for record in read_records(Path("posts.csv"), ["text"])] == texts
    assert ("line 4: left out, as a row of totals" in capsys.readouterr().err) == (len(texts) == 2)
