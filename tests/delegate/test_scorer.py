"""The scorer on the probes, on real documents, and at its limits."""

import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import openqasm3
import pydot
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.samples import SAMPLES
from llm_decay.delegate.prepare.environments import load_environments, prepare_environments
from llm_decay.documents import catalogue
from llm_decay.documents.comparing import compare
from llm_decay.documents.records import PastLimit
from stubs import endpoint

PROBES = [json.loads(line) for line in Path(__file__).with_name("scorer_probes.jsonl").read_text().splitlines()]
TABLE = "fruit,count\napple,12\npear,7\nplum,30\n"


def counts(name, reference, candidate, domain=None):
    return tuple(compare(domain, {name: reference}, {name: candidate}).counts.values())


def test_no_corruption_scores_one_and_every_harmless_rewrite_does():
    perfect, errors = Counter(), []
    for probe in PROBES:
        for case in probe["cases"]:
            name = probe["file_name"]
            found = compare(probe["domain"], {name: probe["reference"]}, {name: case["candidate"]})
            perfect[case["kind"], found.score == 1] += 1
            errors.append(abs(found.paper_like - case["authors_score"]))
            if case["change"] == "half_records_dropped":
                assert found.score == pytest.approx(0.5, abs=0.15)
    assert perfect == {("corruption", False): 152, ("harmless", True): 76, ("control", True): 20}
    assert sum(errors) / len(errors) < 0.05


def test_real_documents_parse_and_no_digit_or_cut_goes_unseen(shared_data, step):
    prepare_environments(shared_data / "delegate" / "environments.jsonl", step)
    for entry in load_environments(step.out).values():
        windows = {name: text.replace("\n", "\r\n") for name, text in entry.seed.items()}
        found = compare(entry.domain, entry.seed, windows)
        assert (found.score, found.warnings) == (1, []), entry.name
        halves = {name: text[: len(text) // 2] for name, text in entry.seed.items()}
        assert 0.25 < compare(entry.domain, entry.seed, halves).score < 0.8, entry.name
        for name, text in entry.seed.items():
            digits = [digit.start() for digit in re.finditer(r"\d", text)]
            for at in Random(0).sample(digits, min(len(digits), 10)):
                changed = f"{text[:at]}{(int(text[at]) + 1) % 10}{text[at + 1 :]}"
                assert compare(entry.domain, {name: text}, {name: changed}).score < 1, (entry.name, at)


@pytest.mark.parametrize(
    ("name", "reference", "candidate", "expected"),
    [
        ("a.csv", TABLE, TABLE.replace("12", "13"), (3, 1, 0, 0)),
        ("a.csv", TABLE, TABLE.replace("count", "amount"), (3, 1, 0, 0)),
        ("a.csv", TABLE, TABLE.replace("fruit,count", "count,fruit"), (1, 3, 0, 0)),
        ("a.csv", TABLE, TABLE + "pear,7\nfig,1\n", (4, 0, 0, 2)),
        ("a.csv", TABLE, "fruit,count\npear,7\nplum,30\napple,12\n", (3, 1, 0, 0)),
        ("a.csv", TABLE, "Stock\n\n" + TABLE, (4, 0, 0, 1)),
        ("a.csv", TABLE, "sep=;\n" + TABLE.replace(",", ";").replace("\n", ";\n"), (4, 0, 0, 0)),
        ("a.csv", "zip\n01234\n", "zip\n1234\n", (1, 0, 1, 1)),
        ("a.json", '{"a": 1, "b": 2}', '{"a": "1", "b": 2e0}', (1, 1, 0, 0)),
        ("a.json", '{"a": 1}', '{"a": 1, "a": 1}', (1, 0, 0, 1)),
        ("a.json", '{"a": 12345678901234567890123456789012}', '{"a": 12345678901234567890123456789013}', (0, 1, 0, 0)),
        ("a.json", '{"a": 1, "b": 2}', '{"a": 1 "b": 2}', (2, 0, 0, 1)),
        ("a.sql", "create table a (x int, y int);", "create table b (x int, y int);", (2, 1, 0, 0)),
        ("a.py", "if a:\n  f()\n  g()\n", "if a:\n  f()\ng()\n", (2, 1, 0, 0)),
        ("a.py", "if a:\n  f()\nif a:\n  g()\n", "if a:\n  g()\nif a:\n  f()\n", (3, 1, 0, 0)),
        ("a.svg", '<svg><g><a x="1"/></g><g/></svg>', '<svg><g/><g><a x="1"/></g></svg>', (3, 1, 0, 0)),
        ("a.ini", "[s]\n# why\nk = 1\n", "[s]\nk=1\n", (2, 0, 1, 0)),
        ("a.json", "", "", (1, 0, 0, 0)),
    ],
    ids=range(18),
)
def test_records_kept_altered_missing_and_invented(name, reference, candidate, expected):
    assert counts(name, reference, candidate) == expected


@given(*[st.lists(st.sampled_from(["a 1", "a 2", "b 1", "c"]), min_size=1, max_size=12)] * 2)
def test_every_record_is_counted_once_and_only_the_same_text_scores_one(old, new):
    kept, altered, missing, invented = counts("a", "\n".join(old), "\n".join(new), "text")
    assert (kept + altered + missing, kept + altered + invented) == (len(old), len(new))
    assert (altered + missing + invented == 0) == (old == new)


@given(st.lists(st.tuples(st.integers(0, 3), st.booleans()), min_size=1, max_size=40))
def test_losing_k_of_n_records_costs_k_in_n_even_among_equal_ones(lines):
    old, new = ("".join(f"{n}\n" for n, stays in lines if stays or whole) for whole in (True, False))
    assert compare("text", {"a": old}, {"a": new}).score == sum(stays for _, stays in lines) / len(lines)


def test_a_lost_file_and_a_spare_copy_cost_their_records():
    assert compare(None, {"a.csv": TABLE, "b.csv": TABLE}, {"a.csv": TABLE}).score == 0.5
    assert compare(None, {"a.csv": TABLE}, {"a.csv": TABLE, "copy.csv": TABLE}).score == 0.5


def test_an_entity_is_text_and_never_fetched():
    Path("secret").write_text("key")
    with endpoint(lambda *_: (200, {}, {})) as (address, seen):
        document = (
            f'<!DOCTYPE svg SYSTEM "{address}" [<!ENTITY a SYSTEM "{Path("secret").absolute().as_uri()}">'
            '<!ENTITY b "&a;&a;">]><svg><text>&a; &b;</text></svg>'
        )
        records = catalogue.load("vector").records("a.svg", document)
    assert (records[-1].fields, seen) == ({"text": "&a; &b;"}, [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "x" * 2_000_001),
        ("a.json", "[" * 101),
        ("a.yaml", "[" * 100_000),
        ("a.yaml", "a: &a [*a]"),
        ("a.yaml", "".join(f"k{n}: &k{n} [{f'*k{n - 1}, ' * 9 if n else 1}]\n" for n in range(12))),
        ("a.svg", "<g>" * 5000),
        ("a.dot", "graph " + "{" * 5000),
        ("a.qasm", "{" * 5000),
        ("a.sql", "select " + "(" * 5000 + ";"),
        ("a.tex", "{" * 5000),
        ("a.md", "> " * 5000),
    ],
    ids=range(11),
)
def test_input_past_a_limit_is_refused_by_name(name, text):
    with pytest.raises(PastLimit, match=f"The candidate {name} .* which is the limit"):
        compare(None, {name: ""}, {name: text})


def test_our_readers_of_dot_and_openqasm_agree_with_the_reference_parsers():
    dot, qasm = (SAMPLES[name].text(range(5)) for name in ("graphviz", "quantum"))
    [graph] = pydot.graph_from_dot_data(dot)
    assert [
        (entry.key, entry.fields) for entry in catalogue.load("graphviz").records("", dot) if entry.kind == "edge"
    ] == [(f"{edge.get_source()} -> {edge.get_destination()}", edge.get_attributes()) for edge in graph.get_edges()]
    ours = [entry for entry in catalogue.load("quantum").records("", qasm) if entry.kind != "comment"]
    theirs = openqasm3.parse(qasm).statements
    inner = sum(len(getattr(statement, "body", getattr(statement, "block", []))) for statement in theirs)
    assert Counter(bool(entry.within) for entry in ours) == {False: 1 + len(theirs), True: inner}
