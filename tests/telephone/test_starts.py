import random
from pathlib import Path

import pandas as pd
import pytest

from llm_decay.core.errors import UserError
from llm_decay.core.records import read_written, write_records
from llm_decay.core.step import Step
from llm_decay.telephone.prepare.spanning import nearest_to_targets, sample, span_corpus
from llm_decay.telephone.prepare.starts import prepare_starts, shorten, shorten_all
from llm_decay.telephone.run.settings import Cut, Span, Starts

STARTS = Starts(text_column="text", leave_out=["skip"], max_characters=9)


def span(texts, step, **changes):
    write_records([{"text": text} for text in texts], Path("corpus.jsonl"))
    shape = {"source": "mine", "properties": ["length"], "per_property": 3, "max_characters": None, "seed": 0}
    span_corpus(Path("corpus.jsonl"), None, Span(**shape | changes), step)
    return {start["name"]: start["text"] for start in read_written(step.out / "starts.jsonl")}


def test_starting_texts_are_named_shortened_and_checked(step):
    Path("texts.csv").write_text("name,text\n,one two three\nskip,\nb,NA\n")
    prepare_starts(Path("texts.csv"), STARTS, step)
    assert read_written(step.out / "starts.jsonl") == [
        {"name": "text1", "text": "one two"},
        {"name": "b", "text": "NA"},
    ]
    assert (shorten("one two three", 7), shorten("unbroken", 3)) == ("one two", "unb")
    Path("texts.csv").write_text("name,text\na,x\na,y\n")
    with pytest.raises(UserError, match="line 3: the name 'a' is taken"):
        prepare_starts(Path("texts.csv"), STARTS, step)


def test_rising_limits_keep_the_order_of_lengths():
    texts = ["x" * length for length in (900, 100, 500)]
    assert list(map(len, shorten_all(texts, Cut(shortest_cut=10, max_characters=30)))) == [30, 10, 20]
    with pytest.raises(ValueError, match="needs a max_characters"):
        Cut(shortest_cut=10, max_characters=None)


def test_texts_span_the_range_and_not_the_quantiles(step):
    chosen = span(["x" * length for length in (1, 2, 3, 4, 5, 6, 48, 101)], step)
    assert {name: len(text) for name, text in chosen.items()} == {
        "mine-length-1": 1,
        "mine-length-2": 48,
        "mine-length-3": 101,
    }
    joined = Step.within(Path("joined"))
    prepare_starts(None, STARTS, joined, [step.out])
    assert [start["name"] for start in read_written(joined.out / "starts.jsonl")] == list(chosen)


def test_no_text_serves_two_targets():
    scores = pd.DataFrame({"a": [0, 1, 2, 3], "b": [0, 1, 2, 3]})
    assert nearest_to_targets(scores, 2) == {"a": [0, 3], "b": [1, 2]}


def test_the_sample_ignores_order_blanks_and_copies():
    texts = [f"text {number}" for number in range(300)]
    untidy = random.Random(0).sample([*texts, *texts[:99], ""], 400)
    assert sample(untidy, 10, 0) == sample(texts, 10, 0) != sample(texts, 10, 1)
    assert sample(texts, 10, 0) == sample(texts, 999, 0)[:10]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["one", "one", "three", ""], "gives 2 distinct texts, and 3 are needed"),
        ([], "gives 0 distinct texts"),
        (["aa", "bb", "cc"], "has the same length"),
    ],
)
def test_a_corpus_that_cannot_span_says_why(texts, message, step):
    with pytest.raises(UserError, match=message):
        span(texts, step)
