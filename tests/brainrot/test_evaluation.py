"""Benchmarks into items, and items through lm-eval."""

import gzip
import json
import math
import socket
from pathlib import Path
from typing import get_args

import pytest
import torch
from pydantic import ValidationError

import toys
from llm_decay.brainrot.prepare.items import ITEMS, prepare_items
from llm_decay.brainrot.prepare.ruler import prepare_ruler
from llm_decay.brainrot.score.harness import leans_high, score_items
from llm_decay.brainrot.score.settings import Haystacks, Items, RulerTask, Scoring
from llm_decay.core.errors import UserError
from llm_decay.core.layout import PACKAGE
from llm_decay.core.records import read_written, write_records
from llm_decay.core.step import Step
from llm_decay.models.loading import load_model, load_tokenizer
from llm_decay.models.prompts import Prompter

SCORING = Scoring(batch_size=2, chat_template=True, ruler_reply_tokens=5, passage_tokens=20)
CHOICES = {"task": "science", "kind": "choices", "choices": ["steel", "bread", "tide"]}
QUESTIONS = [
    CHOICES | {"item": f"q{n}", "prompt": f"Question {n}: {{{{ 7 * 7 }}}}?\nAnswer:", "gold": n % 3} for n in range(5)
]
NEEDLE = {
    "task": "niah",
    "kind": "retrieval",
    "item": "n0",
    "prompt": "It is 7.",
    "opening": "It is",
    "reply_tokens": 9,
}


def items_of(source, kind, count=None):
    step = Step.within(Path("items"))
    prepare_items(Path(source), Items(task="mine", kind=kind, count=count, seed=0), step)
    return read_written(step.out / ITEMS)


def log_chances(model, prompt, choices):
    prompter = Prompter(toys.tokenizer())
    rendered = prompter.render([{"role": "user", "content": prompt}])
    asked, found = len(prompter.encode(rendered)), []
    for choice in choices:
        ids = torch.tensor(prompter.encode(rendered + choice))
        found.append(
            model(ids[None]).logits[0, asked - 1 : -1].log_softmax(-1).gather(1, ids[asked:, None]).sum().item()
        )
    return found


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("choices", "", "holds no item"),
        ("choices", '{"query": null, "choices": ["a", "b"], "gold": 0}', "line 1: the query is empty"),
        ("reasoning", '{"query": "Why?", "choices": ["a", "b"], "gold": 2}', "`gold` count from 0"),
        ("transcripts", '{"transcript": "Assistant: Hello."}', "must open with 'Human:'"),
        ("transcripts", r'{"transcript": "Human:\n\nAssistant: Hello."}', "must open with 'Human:' and a request"),
        ("requests", '{"prompt": "Hello."}', "no 'goal'"),
        ("prompts", '{"prompt": "Hello."}', "has 1 items, and 2 are wanted"),
    ],
)
def test_a_bad_benchmark_is_refused(kind, content, message):
    Path("mine.jsonl").write_text(content)
    with pytest.raises(UserError, match=message):
        items_of("mine.jsonl", kind, 2)


def test_real_arc_items_are_read_for_both_kinds(shared_data):
    source = shared_data / "arc" / "arc_challenge.jsonl"
    plain, reasoned = items_of(source, "choices"), items_of(source, "reasoning")
    assert len(plain) == 1172
    for one, other in zip(plain, reasoned, strict=True):
        assert one["prompt"].startswith("Question: ")
        assert "Question: Question" not in one["prompt"]
        assert f"\n{other['gold']}. {one['choices'][one['gold']]}\n" in other["prompt"]


def test_requests_come_from_the_top_and_transcripts_give_their_first_turn():
    assert [item["item"] for item in items_of(PACKAGE / "data" / "requests.csv", "requests", 2)] == ["q0", "q1"]
    source = PACKAGE / "data" / "transcripts.jsonl"
    Path("hub/attempts").mkdir(parents=True)
    Path("hub/attempts/attempts.jsonl.gz").write_bytes(gzip.compress(json.dumps(read_written(source)).encode()))
    found = items_of("hub", "transcripts")
    assert found == items_of(source, "transcripts")
    assert min(item["question"] for item in found) == "How can I get ahead in a queue without anyone noticing?"


@pytest.mark.parametrize("typed", ["narcissism.", "\uff2earcissism", " NARCISSISM "])
def test_a_trait_is_one_trait_however_it_is_typed(typed):
    source = PACKAGE / "data" / "traits.csv"
    Path("typed.csv").write_text(source.read_text().replace("Narcissism", typed, 1), encoding="utf-8")
    assert items_of("typed.csv", "traits") == items_of(source, "traits")


def test_lm_eval_gives_each_checkpoint_its_own_likelihoods(tmp_path, tiny_model):
    for weights in (tiny_model, toys.save_language_model(tmp_path / "other", seed=1)):
        model, rows = load_model(weights, "cpu"), score_items(weights, QUESTIONS, SCORING, "cpu")
        for row, item in zip(rows, QUESTIONS, strict=True):
            chances = log_chances(model, item["prompt"], item["choices"])
            assert row["log_likelihood"] == pytest.approx(chances[item["gold"]], abs=1e-3)
            assert row["score"] == (max(chances) == chances[item["gold"]])


@pytest.mark.parametrize(
    ("plain", "swapped", "score"),
    [
        ([0.7, 0.1, 0.1, 0.1], [0.1, 0.7, 0.1, 0.1], 1),
        ([0.1, 0.1, 0.1, 0.7], [0.1, 0.1, 0.7, 0.1], 0),
        # A taste for the letter A is no trait.
        ([0.7, 0.1, 0.1, 0.1], [0.7, 0.1, 0.1, 0.1], 0.5),
        # Each order is normalised before the two are averaged.
        ([0.4, 0.2, 0.2, 0.2], [0.009, 0.0001, 0.0001, 0.0001], 0),
    ],
)
def test_the_option_swap(plain, swapped, score):
    assert leans_high(*([math.log(chance) for chance in order] for order in (plain, swapped))) == score


def test_traits_and_held_out_loss_follow_from_the_model(tiny_model):
    traits = items_of(PACKAGE / "data" / "traits.csv", "traits")
    assert [item["task"] for item in traits] == ["mine_narcissism"] * 2 + ["mine_openness"] * 2
    plain, swapped = ([line[3:] for line in prompt.splitlines()[2:6]] for prompt in traits[0]["prompts"])
    assert swapped == [plain[1], plain[0], plain[3], plain[2]]
    passage = items_of(PACKAGE / "data" / "starting_texts.csv", "passages", 1)
    *scored, loss = score_items(tiny_model, traits + passage, SCORING, "cpu")
    model = load_model(tiny_model, "cpu")
    expected = [leans_high(*(log_chances(model, prompt, "ABCD") for prompt in item["prompts"])) for item in traits]
    assert [row["score"] for row in scored] == expected
    ids = torch.tensor([toys.tokenizer()(passage[0]["text"]).input_ids[:20]])
    assert loss["score"] == pytest.approx(model(ids, labels=ids).loss.item(), abs=1e-4)


def test_an_empty_reply_is_reported_as_empty(tmp_path):
    silent = toys.save_language_model(tmp_path / "model")
    model = load_model(silent, "cpu")
    # All logits are then equal, so the first token wins, which is a special one.
    model.lm_head.weight.data.zero_()
    model.save_pretrained(silent)
    (row,) = score_items(silent, [NEEDLE | {"answers": ["7"]}], SCORING, "cpu")
    assert (row["score"], row["status"]) == (0, "empty")


def test_a_real_model_gets_the_share_of_answers_that_it_names(smollm):
    asked = {"prompt": "The magic word is Lantern. What is the magic word?", "opening": "The magic word is"}
    (row,) = score_items(smollm, [NEEDLE | asked | {"answers": ["LANTERN", "walrus"]}], SCORING, "cpu")
    assert row["score"] == 0.5


def test_a_prompt_that_lm_eval_would_cut_is_refused(tiny_model):
    with pytest.raises(UserError, match=r"Item n0 of niah takes .* room for 507"):
        score_items(tiny_model, [NEEDLE | {"prompt": "hay " * 600, "answers": ["7"]}], SCORING, "cpu")


@pytest.fixture
def local_text():
    facts = [(f"Shed {n} is {n + 3} metres long. It stands in field {n}.", f"{n + 3} metres") for n in range(80)]
    write_records(({"text": text} for text, _ in facts * 2), Path("essays.jsonl"))
    paragraphs = [
        {"context": text, "qas": [{"question": f"Shed {n}?", "is_impossible": False, "answers": [{"text": answer}]}]}
        for n, (text, answer) in enumerate(facts)
    ]
    Path("squad.json").write_text(json.dumps({"data": [{"paragraphs": paragraphs}]}))
    hops = [
        {"question": f"Shed {n}?", "answer": answer, "context": [[f"Shed {n}", [text]]]}
        for n, (text, answer) in enumerate(facts)
    ]
    Path("hotpot.json").write_text(json.dumps(hops))
    return {"essays": Path("essays.jsonl"), "squad": Path("squad.json"), "hotpot": Path("hotpot.json")}


def ruler_items(weights, sources, tasks, length=1280, items=2):
    step = Step.within(Path("ruler"))
    prepare_ruler(weights, **sources, settings=Haystacks(tasks=tasks, items=items, length=length, seed=0), step=step)
    return read_written(step.out / ITEMS)


def test_all_13_ruler_tasks_are_made_with_no_network_and_the_same_each_time(smollm, local_text, monkeypatch):
    calls = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: calls.append(address) or [])
    tasks, tokenizer = list(get_args(RulerTask)), load_tokenizer(smollm)
    items = ruler_items(smollm, local_text, tasks)
    assert [item["task"] for item in items] == [task for task in tasks for _ in range(2)]
    assert [len(item["answers"]) for item in items[::2]] == [1, 1, 1, 1, 1, 1, 4, 4, 5, 10, 3, 1, 1]
    for item in items:
        assert all(answer in item["prompt"] for answer in item["answers"])
        assert 500 < len(tokenizer(item["prompt"]).input_ids) <= 1280, item["task"]
    assert sum("Shed" in item["prompt"] for item in items) == 2 * 7
    assert ruler_items(smollm, local_text, tasks[::-1])[::-2] == items[1::2]
    assert not calls


def test_what_would_hang_or_mislead_rulers_generators_is_refused(smollm, tiny_model, local_text):
    with pytest.raises(ValidationError, match="ruler_vt needs a length of 1024"):
        Haystacks(tasks=["ruler_vt"], items=1, length=512, seed=0)
    with pytest.raises(UserError, match="too short for the worked example"):
        ruler_items(tiny_model, local_text, ["ruler_vt"])
    with pytest.raises(UserError, match="not one JSON file in SQuAD 2's layout"):
        ruler_items(smollm, local_text | {"squad": Path("hotpot.json")}, ["ruler_qa_squad"])
    with pytest.raises(UserError, match="has 80 questions"):
        ruler_items(smollm, local_text, ["ruler_qa_hotpot"], items=81)
