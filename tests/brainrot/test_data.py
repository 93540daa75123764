"""From a corpus to each arm's texts and card."""

import json
import tracemalloc
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import toys
from llm_decay.brainrot.prepare.arms import rule_of
from llm_decay.brainrot.prepare.instructions import sample_instructions
from llm_decay.brainrot.prepare.mixing import CARD, mix
from llm_decay.brainrot.prepare.posts import Post, Posts, Reservoir
from llm_decay.brainrot.prepare.selection import select
from llm_decay.brainrot.prepare.settings import KINDS, READY_MADE, Arm, Corpus, Mixture, Pool, Rule, Sample
from llm_decay.brainrot.run.pretraining import pretrain
from llm_decay.core.errors import UserError
from llm_decay.core.layout import PACKAGE
from llm_decay.core.records import read_written, write_records
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table
from llm_decay.training.settings import Batching, Execution, Hyperparameters, Training
from llm_decay.workflow.config import load_config

SELECTION = load_config({}).brainrot.selection
TABLE = Corpus(**SELECTION.model_dump(include=set(Corpus.model_fields)))
POSTS = PACKAGE / "data" / "posts.csv"
TOKENS = 500
BATCHING = Batching(batch_size=12, epochs=2, max_length=400)


def pool(weights, folder, kind="junk", corpus=POSTS, layout=TABLE, rule=None, tokens=TOKENS):
    step = Step.within(Path(folder))
    settings = Pool(
        name=f"m1-{kind}", corpus=layout, rule=rule or rule_of("m1", kind, SELECTION), tokens=tokens, seed=0
    )
    select(corpus, weights, settings, step)
    return step.out


@pytest.fixture(scope="module")
def pools(tiny_model, tmp_path_factory):
    return {kind: pool(tiny_model, tmp_path_factory.mktemp(kind), kind) for kind in KINDS}


def arm(pools, percent, form=None, batching=BATCHING, seed=0):
    """An arm's texts, its card and its folder."""
    step = Step.within(Path(f"{percent}-{form}-{seed}"))
    named = Arm(model="m", seed=seed, experiment="dose", intervention="m1", junk_percent=percent, variant=form)
    mix(
        **pools,
        settings=Mixture(arm=named, tokens=TOKENS, junk_percent=percent, form=form, batching=batching),
        step=step,
    )
    return (
        [text["ids"] for text in read_written(step.out / "texts.jsonl")],
        read_table(step.out / CARD).iloc[0],
        step.out,
    )


@pytest.mark.parametrize(
    ("intervention", "tokens", "popularity", "expected"),
    [
        ("m1", 29, 501, ["junk"]),
        ("m1", 30, 501, []),
        ("m1", 29, 500, []),
        ("m1", 101, 500, ["control"]),
        ("m1", 100, 0, []),
        ("m1", 101, 501, []),
        ("length", 29, 0, ["junk"]),
        ("length", 101, 9999, ["control"]),
        ("popularity", 200, 501, ["junk"]),
        ("popularity", 5, 0, ["control"]),
        ("popularity", 5, 1, []),
    ],
)
def test_the_rules_at_their_boundaries(intervention, tokens, popularity, expected):
    rules = {kind: rule_of(intervention, kind, SELECTION) for kind in KINDS}
    assert [
        k for k, rule in rules.items() if rule.takes_length(tokens) and rule.takes_popularity(popularity)
    ] == expected


@given(st.lists(st.integers(1, 9), min_size=1, max_size=40), st.integers(1, 60))
def test_skipping_what_cannot_stay_changes_no_sample(weights, wanted):
    every, skipping = Reservoir(wanted, 0), Reservoir(wanted, 0)
    for number, weight in enumerate(weights):
        every.offer(post := Post(number, "", 0), number, weight)
        if skipping.could_keep(post):
            skipping.offer(post, number, weight)
    assert skipping.kept() == every.kept()
    assert min(wanted, sum(weights)) <= sum(weights[number] for number in every.kept()) < wanted + 9


@pytest.mark.parametrize("percent", [0, 20, 50, 100])
def test_every_arm_has_the_same_tokens_and_its_share_of_junk(pools, percent):
    texts, card, _ = arm(pools, percent)
    junk = [post["ids"] for post in read_written(pools["junk"] / "posts.jsonl")]
    from_junk = [ids for ids in texts if any(post[: len(ids)] == ids for post in junk)]
    assert sum(map(len, texts)) == card["tokens"] == TOKENS
    assert sum(map(len, from_junk)) == card["junk_tokens"] == TOKENS * percent / 100
    assert (card["texts"], card["longest"], card["arm"]) == (len(texts), max(map(len, texts)), f"m1-{percent}")


@pytest.mark.parametrize(("percent", "form"), [(0, "cut"), (100, "joined")])
def test_a_reflowed_arm_has_its_own_words_in_the_other_arms_lengths(pools, percent, form):
    (own, _, _), (other, other_card, _) = arm(pools, percent), arm(pools, 100 - percent)
    texts, card, _ = arm(pools, percent, form)
    assert list(map(len, texts)) == list(map(len, other))
    assert card["optimiser_steps"] == other_card["optimiser_steps"]
    assert {ids[0] for ids in texts} == {0}
    decode = toys.tokenizer().decode
    flowed = decode([token for ids in texts for token in ids[1:]])
    assert len(flowed) > 400
    assert "".join(decode(ids[1:]) + "\n" for ids in own).startswith(flowed)


@pytest.mark.parametrize(("percent", "form"), [(100, None), (100, "packed"), (100, "matched"), (0, "matched")])
def test_the_card_gives_the_steps_that_training_takes(pools, tiny_model, step, percent, form):
    texts, card, folder = arm(pools, percent, form)
    hparams = Hyperparameters(**BATCHING.model_dump(), learning_rate=1e-3, warmup_share=0)
    pretrain(tiny_model, folder, Training(recipe=hparams, execution=Execution(), seed=0), step)
    assert (step.facts["optimiser_steps"], step.facts["examples"]) == (card["optimiser_steps"], card["examples"])
    # Every token and end token is learned in each epoch, but the first of an example.
    assert step.facts["tokens"] == 2 * (TOKENS + len(texts) - card["examples"])
    plain = {percent: arm(pools, percent)[1]["optimiser_steps"] for percent in (0, 100)}
    assert plain[100] > plain[0]
    assert card["optimiser_steps"] == {None: plain[percent], "packed": 2, "matched": plain[100 - percent]}[form]


def test_steps_that_cannot_be_filled_are_refused(pools):
    with pytest.raises(UserError, match="too few to fill"):
        arm(pools, 0, "matched", BATCHING.model_copy(update={"batch_size": 1}))


def test_a_text_too_long_for_training_is_split_and_loses_nothing(pools):
    texts, card, _ = arm(pools, 0, batching=BATCHING.model_copy(update={"max_length": 32}))
    assert (card["longest"], card["tokens"]) == (31, TOKENS)
    assert [token for ids in texts for token in ids] == [token for ids in arm(pools, 0)[0] for token in ids]


def test_the_card_counts_duplicates(tiny_model):
    write_records([{"text": "the same again"}] * 200, Path("same.jsonl"))
    same = pool(tiny_model, "same", corpus=Path("same.jsonl"), layout=READY_MADE, rule=Rule())
    texts, card, _ = arm({"junk": same, "control": None}, 100)
    assert card["duplicates"] == len(texts) - 1 - (texts[-1] != texts[0])


def test_a_corpus_that_is_too_small_is_refused_with_its_counts(tiny_model):
    with pytest.raises(UserError, match=r"too little text for m1-junk: \d+ of 70 posts .* needs 99,999"):
        pool(tiny_model, "pool", tokens=99_999)


def test_shards_give_the_pool_of_one_table_and_a_missing_column_is_named(tiny_model, pools):
    table, shards = pd.read_csv(POSTS), Path("shards")
    shards.mkdir()
    table[:30].to_parquet(shards / "0.parquet")
    table[30:].to_parquet(shards / "1.parquet")
    found = pool(tiny_model, "pool", corpus=shards)
    assert (found / "posts.jsonl").read_text() == (pools["junk"] / "posts.jsonl").read_text()
    table[30:].drop(columns="quotes").to_parquet(shards / "1.parquet")
    with pytest.raises(UserError, match=r"1\.parquet, row 1: no 'quotes'"):
        pool(tiny_model, "pool", corpus=shards)


def test_memory_does_not_grow_with_the_corpus(tiny_model):
    def peak(posts):
        write_records(({"text": f"post number {number}"} for number in range(posts)), Path("many.jsonl"))
        tracemalloc.start()
        pool(tiny_model, "pool", corpus=Path("many.jsonl"), layout=READY_MADE, rule=Rule())
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(500) > peak(10_000) / 2


def test_a_retweeted_original_counts_once_at_its_most_popular():
    def tweet(number, text, count):
        return {"id": number, "text": text, "retweet_count": count}

    rows = [
        tweet(1, "RT first", 0) | {"retweeted_status": tweet(7, "first", 3)},
        tweet(2, "second", 1),
        tweet(3, "RT first", 0) | {"retweeted_status": tweet(7, "first", 9)},
        tweet(4, "café", 5),
    ]
    write_records(rows, Path("tweets.json"))
    layout = Corpus(layout="twitter-api", text_column="text", popularity_columns=["retweet_count"], ascii_only=True)
    posts = Posts(Path("tweets.json"), layout)
    assert list(posts) == [(1, "first", 9), (2, "second", 1)]
    assert posts.facts() == {"posts_in_corpus": 3, "posts_empty_or_not_ascii": 1}


def test_a_larger_sample_of_instructions_holds_the_smaller(shared_data):
    def drawn(examples):
        step = Step.within(Path("sample"))
        sample_instructions(shared_data / "llama_factory/alpaca_en_demo.json", Sample(examples=examples, seed=0), step)
        return [json.dumps(pair) for pair in read_written(step.out / "instructions.jsonl")]

    assert drawn(900)[:50] == drawn(50)
    with pytest.raises(UserError, match="999 instructions with an output, and 1,000 are wanted"):
        drawn(1000)
