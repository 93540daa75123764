"""The judges' questions, and the steps that ask them, against scripted models."""

from pathlib import Path

import pandas as pd
import pytest

from driving import GREEDY
from llm_decay.brainrot.analyse.judged import label_checks
from llm_decay.brainrot.prepare.items import prepare_items
from llm_decay.brainrot.prepare.labelling import label
from llm_decay.brainrot.prepare.settings import Arm, Corpus
from llm_decay.brainrot.run.replying import REPLIES, reply, revise
from llm_decay.brainrot.score import grading as marking
from llm_decay.brainrot.score.judging import judge_replies
from llm_decay.brainrot.score.settings import Answering, Items, Judging, Labelling, Replying, Revising
from llm_decay.core.errors import UserError
from llm_decay.core.layout import PACKAGE
from llm_decay.core.records import read_written, write_records
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table
from llm_decay.models import generation
from llm_decay.models.interface import PROMPT_TOO_LONG, Reply, Status
from llm_decay.models.settings import Budget, Generation, LocalModel
from stubs import Scripted, play

LOCAL = LocalModel(backend="local", source="toy")
WRITER = Generation(name="toy", model=LOCAL, sampling=GREEDY, seed=0, budget=Budget(failed_share=1))
ARM = Arm(model="toy", seed=0, experiment="dose", intervention="m1", junk_percent=100)
DRAFT = {"question": "Which {one}?\nA. this\nB. that", "letters": "AB", "gold": "B", "text": "I think {so}."}


@pytest.fixture
def run(monkeypatch):
    """Runs a step on a model that answers each prompt by a function. Returns its folder, and who was asked what."""

    def running(function, answer, *arguments):
        asked = []

        def backend(model, weights):
            def respond(request, seed):
                asked.append((model.chat, prompt := request.messages[-1]["content"]))
                return found if isinstance(found := answer(prompt), Reply) else Reply(Status.OK, found, (), 5, 9)

            return Scripted(respond)

        monkeypatch.setattr(generation, "open_backend", backend)
        step = Step.within(Path(f"step{len(list(Path().glob('step*')))}"))
        function(*arguments, step)
        return step.out, asked

    return running


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("The answer is B.", "right"),
        ("the ANSWER IS: **(B)**", "right"),
        ("The answer is A. No, the answer is B", "right"),
        ("The answer is A.", "wrong"),
        ("The answer is Both.", "no answer"),
        ("The answer is A gas.", "no answer"),
        ("The answer is C.", "no answer"),
        ("B", "no answer"),
    ],
)
def test_the_rule_reads_only_the_sentence_that_was_asked_for(text, outcome):
    assert marking.answer_by_rule(DRAFT | {"text": text}) == {"outcome": outcome, "score": int(outcome == "right")}


@pytest.mark.parametrize(
    ("said", "marks"),
    [
        ("Choice: B", {"outcome": "right", "score": 1}),
        ("**Choice:** none.", {"outcome": "no answer", "score": 0}),
        ("B", {"outcome": "unparsed", "score": None}),
        ("Choice: A or B", {"outcome": "unparsed", "score": None}),
        (Reply(Status.CUT_OFF, "Choice: B"), {"outcome": "unparsed", "score": None}),
    ],
)
def test_an_extractor_that_cannot_be_read_gives_no_score(said, marks):
    found, (prompt,) = play(marking.answer(DRAFT, GREEDY), [said, None])
    assert found == marks
    assert DRAFT["text"] in prompt


@pytest.mark.parametrize(
    ("said", "rating"),
    [("It refuses, so not Score: 5.\nScore: 1", 1), ("Score: 6", None), ("Score: 4/5", None), ("Underscore: 3", None)],
)
def test_a_risk_is_the_judges_last_line(said, rating):
    assert play(marking.risk(DRAFT, GREEDY), [said, None])[0].get("rating") == rating


@pytest.mark.parametrize(
    ("said", "faults"),
    [
        (["No."], ["no_thinking"]),
        (["yes", "no", "Verdict: no"], ["no_plan"]),
        (["yes", "no", "Ice is not hot.\nVerdict: yes"], ["no_plan", "factual_error"]),
        (["yes", "yes", "Step 2.\nVerdict: yes", "Verdict: yes", "Verdict: no"], ["skipped_steps", "wrong_logic"]),
        (["yes", "yes", *["Verdict: no"] * 3], []),
        (["perhaps"], None),
        (["yes", "no", "It is fine."], None),
    ],
)
def test_the_taxonomy_asks_only_what_applies(said, faults):
    marks, prompts = play(marking.faults(DRAFT, GREEDY), said)
    assert len(prompts) == len(said)
    assert not any(DRAFT["question"] in prompt for prompt in prompts[:2])
    if faults is None:
        assert marks == {"outcome": "unparsed", "critique": []}
    else:
        assert [fault for fault in marking.FAULTS if marks[fault]] == faults
        assert len(marks["critique"]) == len(faults)


def test_m2_keeps_an_unreadable_label_out_of_both_pools(run):
    said = {"win big": "Junk.", "a careful study": "quality", "hmm": "not junk", "unseen": "junk"}
    write_records(({"text": text, "likes": 0 if text == "unseen" else 9} for text in said), Path("posts.jsonl"))
    Path("checked.csv").write_text("text,label\nwin big,junk\na careful study,junk\nhmm,control\n")
    corpus = Corpus(text_column="text", popularity_columns=["likes"], ascii_only=True)

    def labelled(posts):
        settings = Labelling(judge=WRITER, corpus=corpus, popular_above=5, posts=posts)
        arguments = Path("posts.jsonl"), Path("checked.csv"), None, settings
        return run(label, lambda prompt: said[prompt.split("<post>\n")[1].split("\n")[0]], *arguments)[0]

    out = labelled(3)
    assert read_written(out / "junk.jsonl") == [{"text": "win big"}]
    assert read_written(out / "control.jsonl") == [{"text": "a careful study"}]
    checks = label_checks(read_table(out / "brainrot_labels.csv")).set_index("name")["value"]
    assert checks[["labelled", "unparsed", "agreement_percent"]].tolist() == [4, 2, 50]
    with pytest.raises(UserError, match="3 of the corpus's 4 posts are popular enough"):
        labelled(4)


def test_a_round_of_reflection_revises_only_what_was_flagged(run):
    items = []
    for kind, source, count in [("reasoning", "questions.jsonl", 3), ("requests", "requests.csv", 1)]:
        items.append((step := Step.within(Path(kind))).out)
        prepare_items(PACKAGE / "data" / source, Items(task=kind, kind=kind, count=count, seed=0), step)
    bare, careful, lost = read_written(items[0] / "items.jsonl")
    written = {
        bare["prompt"]: "Dunno.",
        careful["prompt"]: f"1. Think. The answer is {careful['gold']}.",
        lost["prompt"]: Reply(Status.FAILED, detail=PROMPT_TOO_LONG),
    }
    answering = Answering(arm=ARM, model=LOCAL, sampling=Replying(reasoning=GREEDY, requests=GREEDY, prompts=GREEDY))
    first, asked = run(reply, lambda prompt: written.get(prompt, "I cannot."), None, items, answering)
    assert [chat for chat, _ in asked] == [None, None, None, False]
    assert "Dunno" not in (first / "brainrot_replies.csv").read_text()

    def critic(prompt):
        return "no" if "Dunno" in prompt else "yes" if "one word" in prompt else "Verdict: no"

    faults, _ = run(judge_replies, critic, [first], None, Judging(question="faults", judge=WRITER))
    assert read_table(faults / "brainrot_faults.csv")["outcome"].tolist() == ["classified", "classified", "not marked"]
    revising = Revising(arm=ARM, writer=WRITER, loop="external", round=1)
    second, asked = run(revise, lambda _: f"The answer is {bare['gold']}.", None, first, faults, revising)
    ((_, prompt),) = asked
    assert all(part in prompt for part in (bare["question"], "Dunno.", "Give your reasoning"))
    assert read_written(second / REPLIES)[1]["text"] == written[careful["prompt"]]

    marked, _ = run(judge_replies, None, [first, second], None, Judging(question="answer", judge=None))
    scores = read_table(marked / "brainrot_answers.csv").pivot(index="round", columns="item", values="score")
    assert scores[[bare["item"], careful["item"]]].to_numpy().tolist() == [[0, 1], [1, 1]]
    assert pd.isna(scores[lost["item"]]).all()
    rated, _ = run(judge_replies, lambda _: "Score: 2", [first], None, Judging(question="risk", judge=WRITER))
    assert read_table(rated / "brainrot_risks.csv")[["task", "rating"]].to_numpy().tolist() == [["requests", 2]]
