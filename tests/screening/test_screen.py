import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from tokenizers import Tokenizer, models, pre_tokenizers

from llm_decay.cli import main
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.profile import Interval
from llm_decay.core.tables import read_table
from llm_decay.screening import screen as screening
from llm_decay.screening.advice import advice
from llm_decay.screening.published import JUNK, published_evidence
from llm_decay.training.examples import document, fit
from llm_decay.training.settings import Batching

POSTS = pd.DataFrame(
    {
        "text": ["so very good", "so very good", "RT @a: So very good! http://x.y", "long " * 188, "", "a b c"],
        "likes": [400, 0, 0, 0, 0, 600],
        "retweets": [101, 0, 0, 0, 0, 0],
    }
)


@pytest.fixture(scope="module")
def evidence():
    return published_evidence()


@pytest.fixture(autouse=True)
def a_token_a_word(monkeypatch, evidence, in_scratch_folder):
    monkeypatch.setattr(screening, "published_evidence", lambda: evidence)
    tokenizer = Tokenizer(models.WordLevel({"?": 0}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.save("tokenizer.json")
    POSTS.to_csv("posts.csv", index=False)


def screened(file="posts.csv", *options):
    return CliRunner().invoke(main, ["screen", file, "--tokenizer=tokenizer.json", "--sample=0", *options])


def figures(*arguments):
    return json.loads(screened(*arguments, "--json").stdout)


def test_it_counts_what_the_corpus_holds():
    found = figures("posts.csv", "--batch-size=2", "--max-length=101")
    assert (found["posts"], found["blank"], found["tokens"], found["lengths"]["median"]) == (5, 1, 203, 3)
    assert found["duplicates"] == {"exact": 1 / 5, "same_words": 2 / 5}
    shares = {pool: share["posts"] for pool, share in found["rules"]["shares"].items()}
    assert shares == {"length-junk": 0.8, "length-control": 0.2, "m1-junk": 0.4, "m1-control": 0.2}
    assert found["per_million_tokens"]["unpacked"] == pytest.approx({"steps": 3e6 / 203, "end_tokens": 6e6 / 203})


def test_every_format_and_a_spreadsheets_totals_give_the_same_figures():
    POSTS.to_json("posts.jsonl", orient="records", lines=True)
    POSTS.to_parquet("posts.parquet")
    Path("saved.csv").write_text(
        "\ufeffMy posts\n" + POSTS.to_csv(index=False, sep=";") + "Total;1000;101\n", newline="\r\n"
    )
    assert [figures(name) for name in ("posts.jsonl", "posts.parquet", "saved.csv")] == [figures("posts.csv")] * 3


@pytest.mark.parametrize("packing", [False, True])
def test_its_steps_are_the_trainers(packing):
    lengths = np.random.default_rng(0).integers(1, 60, 20_000)
    batching = Batching(batch_size=8, epochs=1, max_length=64)
    examples = fit((document([1] * length, 0) for length in lengths), 64, packing)
    steps = screening.rates(lengths, batching, packing)["steps"] * lengths.sum() / 1e6
    assert steps == pytest.approx(batching.steps_for(len(examples)), abs=1)


def test_the_batch_size_that_it_advises_settles_the_matter():
    last = figures("posts.csv")["advice"][-1]
    assert "Pack it, or raise the batch size to 22." in last
    for options in (["--batch-size=22"], ["--packed"]):
        assert "keep your batches" in figures("posts.csv", *options)["advice"][-1]


def test_it_advises_nothing_that_the_evidence_does_not_show(evidence):
    unclear = replace(evidence, of_steps=Interval(estimate=0.1, low=-0.1, high=0.3, n=3))
    assert "no reason to change" in advice(figures("posts.csv"), unclear)[-1]


def test_the_published_arms_have_the_audits_numbers(evidence):
    audit = read_table(WORKFLOW / "audit" / "claims.csv")
    known = audit.loc[audit["run"] == evidence.run, ["estimate", "low", "high"]].to_numpy()
    for found in (evidence.of_steps, evidence.losses[JUNK]):
        assert np.isclose(known, [found.estimate, found.low, found.high], rtol=1e-4).all(axis=1).any()


def test_a_measure_whose_library_is_absent_names_the_extra(monkeypatch):
    def without_torch(texts, metrics, score=screening.score_texts):
        if metrics == ["toxicity"]:
            raise ModuleNotFoundError(name="torch")
        return score(texts, metrics)

    monkeypatch.setattr(screening, "score_texts", without_torch)
    lines = [" ".join(line.split()) for line in screened("posts.csv", "--sample=9").stdout.splitlines()]
    assert "toxicity (0 to 1) needs the extra `models`" in lines
    assert any(line.startswith("length (characters) 200 (") for line in lines)


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "text\n", [], "holds no text"),
        ("a.csv", "id,text\n1,\n", [], "is blank"),
        ("a.csv", "text,likes\nhi,1.2k\n", [], "line 2: 'likes' is '1.2k'"),
        ("a.csv", "text\nhi\n", ["--popularity=votes"], "names text, votes"),
        ("a.json", '{"text": "a"}\n{"text": "b"}\n', [], "end its name in .jsonl"),
        ("a.csv", "text\nhi\n", ["--tokenizer=no such one"], "is no folder here"),
    ],
)
def test_bad_input_is_refused_with_its_cause(name, content, options, message):
    Path(name).write_text(content)
    refused = screened(name, *options)
    assert (refused.exit_code, message in refused.output) == (1, True), refused.output
