from pathlib import Path

import pandas as pd
import pytest
import torch

import toys
from llm_decay.brainrot import analysis
from llm_decay.brainrot.harness import score_items
from llm_decay.brainrot.items import needle, prepare_items
from llm_decay.brainrot.mixing import mix
from llm_decay.brainrot.selection import arm_of, select
from llm_decay.brainrot.settings import Items, Mixture, Needles, Scoring
from llm_decay.errors import UserError
from llm_decay.layout import PACKAGE
from llm_decay.models.loading import load_model
from llm_decay.models.prompts import Prompter
from llm_decay.provenance.step import Step
from llm_decay.records import read_written
from llm_decay.workflow.config import load_config

SELECTION = load_config({}).brainrot.selection
SCORING = Scoring(batch_size=2, chat_template=True, needle_reply_tokens=5)
QUESTIONS = [
    {
        "item": f"q{n}",
        "prompt": f"Question {n}: {{{{ 7 * 7 }}}}?\nAnswer:",
        "choices": ["steel", "bread", "tide"],
        "gold": n % 3,
    }
    for n in range(5)
]


@pytest.mark.parametrize(
    ("tokens", "popularity", "arm"),
    [(29, 501, "junk"), (30, 501, None), (29, 500, None), (101, 500, "control"), (100, 0, None), (101, 501, None)],
)
def test_m1_at_its_boundaries(tokens, popularity, arm):
    assert arm_of(tokens, popularity, SELECTION) == arm


def test_every_arm_has_the_same_tokens(tiny_model, step):
    select(PACKAGE / "data" / "posts.csv", tiny_model, SELECTION, step)
    assert all(post["text"].isascii() for post in read_written(step.out / "junk.jsonl"))
    for percent in (0, 20, 100):
        arm = Step.within(Path(f"arm{percent}"))
        mix(step.out, Mixture(junk_percent=percent, seed=0), arm)
        texts = read_written(arm.out / "texts.jsonl")
        assert sum(len(text["ids"]) for text in texts) == SELECTION.tokens_per_arm
        assert (
            sum(len(text["ids"]) for text in texts if text["kind"] == "junk")
            == SELECTION.tokens_per_arm * percent / 100
        )


def test_a_corpus_that_is_too_small_is_refused_with_its_counts(tiny_model, step):
    with pytest.raises(UserError, match=r"too little junk text: \d+ of its 70 posts .* needs 99,999"):
        select(
            PACKAGE / "data" / "posts.csv", tiny_model, SELECTION.model_copy(update={"tokens_per_arm": 99_999}), step
        )


def test_a_needle_is_in_its_haystack_once():
    item = needle(3, Needles(items=1, haystack_words=900), seed=0)
    assert item["prompt"].count(f"{item['opening']} {item['answer']}.") == 1
    assert item["prompt"].count(item["answer"]) == 1
    assert item["prompt"].count("The code for") == 100


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no question"),
        ('{"query": null, "choices": ["a", "b"], "gold": 0}', "line 1: the query is empty"),
        ('{"query": "Why?", "choices": ["a", "b"], "gold": 2}', "`gold` count from 0"),
    ],
)
def test_a_bad_question_is_refused(content, message, step):
    Path("mine.jsonl").write_text(content)
    settings = Items(tasks=["mine"], questions_per_task=None, needles=Needles(items=1, haystack_words=9), seed=0)
    with pytest.raises(UserError, match=message):
        prepare_items([Path("mine.jsonl")], settings, step)


def test_real_arc_items_are_read(shared_data, step):
    settings = Items(tasks=["arc"], questions_per_task=None, needles=Needles(items=1, haystack_words=9), seed=0)
    prepare_items([shared_data / "arc" / "arc_challenge.jsonl"], settings, step)
    items = read_written(step.out / "arc.jsonl")
    assert len(items) == 1172
    assert all(item["prompt"].startswith("Question: ") and "Question: Question" not in item["prompt"] for item in items)


def test_lm_eval_gives_each_checkpoint_its_own_likelihoods(tmp_path, tiny_model):
    prompter = Prompter(toys.tokenizer())
    for weights in (tiny_model, toys.save_language_model(tmp_path / "other", seed=1)):
        model, rows = load_model(weights, "cpu"), score_items(weights, {"science": QUESTIONS}, SCORING, "cpu")
        for row, item in zip(rows, QUESTIONS, strict=True):
            prompt = prompter.render([{"role": "user", "content": item["prompt"]}])
            asked, chances = len(prompter.encode(prompt)), []
            for choice in item["choices"]:
                ids = torch.tensor(prompter.encode(prompt + choice))
                chances.append(
                    model(ids[None]).logits[0, asked - 1 : -1].log_softmax(-1).gather(1, ids[asked:, None]).sum().item()
                )
            assert row["log_likelihood"] == pytest.approx(chances[item["gold"]], abs=1e-3)
            assert row["score"] == (max(chances) == chances[item["gold"]])


def test_an_empty_reply_is_reported_as_empty(tmp_path):
    silent = toys.save_language_model(tmp_path / "model")
    model = load_model(silent, "cpu")
    # All logits are then equal, so the first token wins, which is a special one.
    model.lm_head.weight.data.zero_()
    model.save_pretrained(silent)
    (row,) = score_items(silent, {"needle": [needle(0, Needles(items=1, haystack_words=18), 0)]}, SCORING, "cpu")
    assert (row["score"], row["status"]) == (0, "empty")


def test_a_prompt_that_lm_eval_would_cut_is_refused(tiny_model):
    with pytest.raises(UserError, match=r"Item n0 of needle takes .* room for 507"):
        score_items(tiny_model, {"needle": [needle(0, Needles(items=1, haystack_words=900), 0)]}, SCORING, "cpu")


def test_the_interval_is_over_seeds_and_statuses_stand_beside_the_score():
    rows = pd.DataFrame(
        {
            "model": "m",
            "task": "needle",
            "arm": "base",
            "junk_percent": None,
            "seed": seed,
            "score": score,
            "status": status,
        }
        for seed, scores in enumerate([[1, 1], [1, 0], [0, 0]])
        for score, status in zip(scores, ["ok", "empty" if seed == 2 else "ok"], strict=True)
    )
    (dose,) = analysis.analyse({"brainrot_items": rows})["brainrot_dose"].to_dict("records")
    assert (dose["estimate"], dose["n"], dose["unit"], dose["empty"]) == (0.5, 3, "seeds", pytest.approx(1 / 6))
