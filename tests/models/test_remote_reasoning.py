"""A model that reasons is scored on its answers alone, whether they are new or were saved by the release."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

import relays
from driving import GREEDY, WARM, ask, remote, run, talk
from llm_decay.arithmetic.prepare.word_problems import load_templates
from llm_decay.arithmetic.run.asking import question
from llm_decay.arithmetic.score.grading import mark_reply
from llm_decay.arithmetic.settings import Questions
from llm_decay.core.layout import PACKAGE
from llm_decay.core.records import read_written, write_records
from llm_decay.core.step import Step
from llm_decay.delegate.run.relay import named_relay
from llm_decay.delegate.score.history import turns_of
from llm_decay.delegate.score.scoring import score_turns
from llm_decay.models.interface import Request, Status
from llm_decay.models.store import reply_key
from llm_decay.telephone.run.chains import run_chains
from llm_decay.telephone.run.settings import Chains
from stubs import completion, endpoint

# A draft of the file and a wrong result, which would change every score if they were read.
THOUGHT = "It could start\n```a.csv\nfruit,count\n```\n#### 987654"
STYLES = {
    "inline": lambda answer: completion(f"<think>{THOUGHT}</think>\n\n{answer}"),
    "field": lambda answer: completion(answer, reasoning_content=THOUGHT),
    "parts": lambda answer: completion(
        [{"type": "thinking", "thinking": [{"type": "text", "text": THOUGHT}]}, {"type": "text", "text": answer}]
    ),
}
PROBLEM = load_templates(PACKAGE / "data" / "word_problems.yaml")[0]


def shared(url):
    model = {"backend": "remote", "name": "stub", "base_url": url}
    return {"name": "stub", "model": model, "sampling": GREEDY, "seed": 0, "budget": {}}


def chain_texts(style, folder):
    folder.mkdir()
    write_records([{"name": "a", "text": "Start"}], folder / "starts.jsonl")
    arms = [{"model": "stub", "instructions": {"rephrase": "Again."}}]
    with endpoint(lambda body, _: style(body["messages"][0]["content"].partition("\n\n")[2] + "!")) as (url, _):
        settings = Chains(**shared(url), arms=arms, repeats=1, generations=3, after_cut_off="stop")
        run_chains(folder, None, settings, step := Step.within(folder))
    return [(link["status"], link["text"]) for link in read_written(step.out / "chains.jsonl")]


def relay_scores(style):
    def drop_a_line(body, number):
        lines = re.search(r"(?s)```a\.csv\n(.*?)```", body["messages"][-1]["content"])[1].splitlines(keepends=True)
        return style(f"```a.csv\n{''.join(lines[:-1])}```")

    settings = relays.settings(round_trips=1).model_copy(update={"sampling": GREEDY})
    with endpoint(drop_a_line) as (url, _):
        (steps,) = run(remote(url), dict([named_relay(relays.STOCK, 0, settings)]))[0].values()
    return score_turns(turns_of(steps, {"stock": relays.STOCK}))


def outcome(style):
    with endpoint(lambda *_: style(f"That makes {PROBLEM.answer(0)}.")) as (url, _):
        settings = Questions(**shared(url), first=1, clauses=[0], instruction="Solve it.")
        (reply,) = run(remote(url), dict([question(PROBLEM, 0, settings)]))[0].values()
    return mark_reply(PROBLEM, reply)["outcome"]


@pytest.mark.parametrize("name", STYLES)
def test_a_reasoning_stub_gets_the_scores_of_one_that_gives_the_bare_answers(name):
    style = STYLES[name]
    texts = [("start", "Start"), ("ok", "Start!"), ("ok", "Start!!"), ("ok", "Start!!!")]
    assert chain_texts(style, Path("reasoned")) == chain_texts(completion, Path("bare")) == texts
    pd.testing.assert_frame_equal(relay_scores(style), bare := relay_scores(completion))
    assert 0 < bare["score"].iloc[-1] < 1
    assert outcome(style) == outcome(completion) == "right"


def test_a_base_model_that_writes_a_closing_tag_has_not_reasoned():
    response = 200, {"choices": [{"text": "a\n</think>\nb", "finish_reason": "stop"}]}, {}
    with endpoint(lambda *_: response) as (url, _):
        assert ask(remote(url, chat=False), ["Once"])[0].text == "a\n</think>\nb"


def test_a_closing_tag_that_is_copied_from_the_prompt_stays_in_the_answer():
    with endpoint(lambda body, _: completion(body["messages"][0]["content"])) as (url, _):
        assert ask(remote(url), ["Copy\n</think>\nthis"])[0].text == "Copy\n</think>\nthis"


@pytest.mark.parametrize(("thought", "is_proven"), [(lambda seed: f"Hm {seed}", True), (lambda seed: "Okay", False)])
def test_reasoning_can_prove_sampling_but_not_disprove_it(thought, is_proven):
    with endpoint(lambda body, _: completion(f"<think>{thought(body['seed'])}", "length")) as (url, _):
        ask(backend := remote(url), ["a"], WARM)
    assert backend.facts["sampling_proven"] is is_proven


@pytest.mark.parametrize(
    ("text", "detail", "read"),
    [
        (" Yes\n", "stop", (Status.OK, " Yes\n", "")),
        ("<think>Hm</think>\n\nYes", "stop", (Status.OK, "Yes", "Hm")),
        ("<think>Hm", "stop", (Status.CUT_OFF, "", "Hm")),
        ("Ye", "model_length", (Status.CUT_OFF, "Ye", "")),
        ("Yes \ud83d", "stop", (Status.OK, "Yes \ufffd", "")),
    ],
)
def test_a_reply_that_the_release_saved_is_found_and_split_and_its_file_is_left_as_it_was(text, detail, read):
    identity = {"name": "stub", "chat": True, "max_reply_tokens": None, "rejects": [], "extra_body": {}}
    saved = {"status": "ok", "text": text, "tool_calls": [], "prompt_tokens": 3, "reply_tokens": 4}
    saved |= {"detail": detail, "prompt_sha256": "ab"}
    with closing(sqlite3.connect("replies.sqlite")) as database, database:
        database.execute("CREATE TABLE replies (key TEXT PRIMARY KEY, chain TEXT, step INTEGER, reply TEXT)")
        database.execute("PRAGMA user_version = 1")
        key = reply_key(identity, Request.of("Well?", GREEDY), 0, "a", 0)
        database.execute("INSERT INTO replies VALUES (?, 'a', 0, ?)", (key, json.dumps(saved)))
    before = Path("replies.sqlite").read_bytes()
    with endpoint(None) as (url, seen):
        results, facts = run(remote(url), {"a": talk("Well?")}, ".")
    (reply,) = results["a"]
    assert ((reply.status, reply.text, reply.reasoning), seen) == (read, [])
    assert (facts["billed"]["reply_tokens"], Path("replies.sqlite").read_bytes()) == (4, before)
