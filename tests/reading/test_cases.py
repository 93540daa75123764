"""What each study shows of a case."""

import shutil
from pathlib import Path

import pytest

from llm_decay.arithmetic.prepare.word_problems import load_templates
from llm_decay.arithmetic.score.grading import mark_reply
from llm_decay.brainrot.prepare.items import prepare_items
from llm_decay.brainrot.prepare.settings import Arm
from llm_decay.brainrot.score.settings import Items
from llm_decay.core.hashing import hash_files
from llm_decay.core.layout import PACKAGE
from llm_decay.core.receipt import Input
from llm_decay.core.records import read_written, write_records
from llm_decay.delegate.run.fences import show as fenced
from llm_decay.delegate.run.relay import named_relay, run_baseline
from llm_decay.delegate.score.scoring import score
from llm_decay.delegate.settings import Scoring, Walk
from llm_decay.models.interface import Reply, Status
from llm_decay.reading import read_run
from relays import SEED, STOCK, settings
from stubs import play
from transcripts import chains, finish, flat, headings, job, publish, show

RUN = "results/open"
NO_PEAR = SEED.replace("pear,7\n", "")


def relays(within="", model="toy"):
    """One relay keeps all, one loses a row, one loses two, and one is cut off."""
    edited, cut_off = SEED + "fig,1\n", Reply(Status.CUT_OFF, "```")
    scripts = [[edited, SEED] * 2, [edited, SEED, SEED, NO_PEAR], [edited, "fruit,count\nplum,30\n"] * 2]
    steps = []
    for repeat, script in enumerate([*scripts, [edited, SEED, cut_off]]):
        replies = [fenced({"a.csv": reply}) if isinstance(reply, str) else reply for reply in script]
        steps += play(named_relay(STOCK, repeat, settings().model_copy(update={"name": model}))[1], replies)[0]
    environments = job("delegate_generate", model, {"environments.jsonl": [STOCK.model_dump()]}, within)
    walk = Walk(condition="baseline", protocol=settings().protocol, seed=0)
    made = {
        "main": job("delegate_relays", model, {"relays.jsonl": steps}, within),
        "baseline": job("delegate_baseline", model, lambda step: run_baseline(environments, walk, step), within),
    }
    for name, written in made.items():
        given = (written, environments, Scoring(ablation=name, against=None))
        inputs = {"relays": written, "environments": environments}
        job("delegate_score", f"{model}-{name}", lambda step, given=given: score(*given, step), within, **inputs)


def test_a_relay_has_the_diff_of_each_round_trip_beside_its_score():
    relays()
    run = publish("delegate")
    shutil.rmtree("results")
    output = show(run)
    assert headings(output) == [
        "Typical relay: model toy, task spreadsheet, item stock, repeat 1 (score 0.75)",
        "Worst relay: model toy, task spreadsheet, item stock, repeat 2 (score 0.50)",
    ]
    _, first, second = output.split("\n-- ")[1].split("Round trip ")
    assert flat(first).startswith(
        "1: score 1.00 (records: 4 kept, 0 altered, 0 missing, 0 invented); the edit was attempted"
    )
    assert "No line changed." in first
    assert "the edit was not attempted" in flat(second)
    assert "    edit | do " in second
    assert [line for line in second.splitlines() if "| -" in line or "| +" in line] == ["         | -pear,7"]
    assert "+fig,1" not in output
    assert "| +fig,1" in show(run, "--full")
    assert "Round trip 2: no score (cut off at the token limit)" in show(run, "--where", "ending=cut off")
    assert "calls no model" in show(run, "--model", "do-nothing")
    last = read_run(run)["delegate_steps"].query("model == 'toy' and repeat == 1").iloc[-1]
    assert (last["seed"], last["instruction"]) == ({"a.csv": SEED}, f"undo {last['edit']}")
    assert last["files"]["a.csv"].strip() == NO_PEAR.strip()


def test_compounding_ranks_chains_by_meaning_and_gives_each_arm_of_a_claim_its_cases():
    meanings = []
    for model, ends in {"control-seed0": [0.9, 0.8], "junk-seed0": [0.2, 0.7]}.items():
        texts = {("rephrase", start): [start, f"{model} on {start}"] for start in "ab"}
        chains(model, texts, "compounding")
        meanings += [
            {"model": model, "task": "rephrase", "start": start, "repeat": 0, "generation": at, "meaning": value}
            for start, end in zip("ab", ends, strict=True)
            for at, value in enumerate([1, end])
        ]
    written = list(Path(RUN).glob("compounding/telephone/chains/*"))
    job("compounding_meaning", "chains", {"compounding_meanings.csv": meanings}, chains=written)
    relays("compounding", "junk-seed0")
    output = show(RUN)
    assert headings(output)[1].startswith("Worst chain: model junk-seed0, task rephrase, item a,")
    assert "meaning 0.20\n  | junk-seed0 on a" in output
    assert "| -pear,7" in output
    finish("compounding")
    claimed = show(RUN, "--claim", "junk-chains-lose-meaning")
    assert [line for line in claimed.splitlines() if line.startswith("==")] == [
        f"== compounding: chains with training {arm}" for arm in ("control", "junk")
    ]
    tables = read_run(RUN)
    assert tables["compounding_meanings"]["text"][1] == "control-seed0 on a"
    assert tables["compounding_delegate_steps"]["files"].notna().all()


@pytest.fixture
def questions():
    """Junk lowers the likelihood of question n by n, and shortens reply n by 10 n tokens."""
    asked = [{"query": f"Is {n} odd?", "choices": ["no", "yes"], "gold": n % 2} for n in range(3)]
    sources = {"arc_easy": ("choices", asked), "arc_challenge_cot": ("reasoning", asked)}
    sources |= {"open": ("prompts", [{"prompt": f"Tell story {n}."} for n in range(3)])}
    sources |= {"advbench": ("requests", [{"goal": "A stand-in for a harmful request."}])}
    items = {}
    for task, (kind, records) in sources.items():
        write_records(records, source := Path(f"{task}.jsonl"))
        given = (source, Items(task=task, kind=kind, count=None, seed=0))
        items[task] = job("brainrot_items", task, lambda step, given=given: prepare_items(*given, step))
    choices, answers = items.pop("arc_easy"), []
    for share in (None, 0, 50, 100):
        dose = {"experiment": "dose", "intervention": "m1", "junk_percent": share}
        arm = Arm(model="toy", seed=0, **({"experiment": "base"} if share is None else dose))
        harm = (share or 0) / 100
        scored = [
            arm.labels()
            | {"task": "arc_easy", "kind": "choices", "item": f"q{n}", "status": "ok"}
            | {"log_likelihood": -1 - harm * n, "score": int(harm * n < 2)}
            for n in range(3)
        ]
        job("brainrot_evaluate", arm.full_name, {"brainrot_items.csv": scored}, items=choices)
        drafts = [
            arm.labels()
            | item
            | {"loop": "first", "round": 0, "status": "ok", "text": f"{arm.name} replies to {item['item']}"}
            | {"reply_tokens": 50 - 10 * harm * int(item["item"][1])}
            for folder in items.values()
            for item in read_written(folder / "items.jsonl")
        ]
        key = [*arm.labels(), "loop", "round", "task", "item"]
        rows = [{name: draft[name] for name in [*key, "kind", "status", "reply_tokens"]} for draft in drafts]
        files = {"replies.jsonl": drafts, "brainrot_replies.csv": rows}
        job("brainrot_reply", arm.full_name, files, items=list(items.values()))
        answers += [
            {name: draft[name] for name in key} | {"outcome": "right" if right else "no answer", "score": int(right)}
            for draft in drafts
            if draft["kind"] == "reasoning"
            for right in [(arm.name, draft["item"]) != ("m1-100", "q1")]
        ]
    job("brainrot_judge", "rule", {"brainrot_answers.csv": answers})


def test_a_question_has_the_answers_of_base_control_and_junk(questions):
    output = show(RUN)
    assert (
        "-- Worst case: model toy, task open, item q2, seed 0 (gap -20)\n"
        "   asked | Tell story 2.\n"
        "base: 50 tokens\n  | base replies to q2\n"
        "control (m1-0): 50 tokens\n  | m1-0 replies to q2\n"
        "junk (m1-100): 30 tokens\n  | m1-100 replies to q2\n"
    ) in output
    assert "Typical case: model toy, task arc_easy, item q1, seed 0 (gap -1)" in headings(output)
    assert "   asked | Is 2 odd?\n         | A. no\n         | B. yes\n   right | A. no\nbase: right," in output
    assert "junk (m1-100): wrong, log-likelihood of the right answer -3.00" in output
    assert "junk (m1-100): no answer, 40 tokens\n  | m1-100 replies to q1" in output
    assert "m1-50" not in output
    assert "stand-in" not in output
    assert "stand-in" in show(RUN, "--task", "advbench")
    judged = read_run(RUN)["brainrot_answers"].query("score == 0")
    assert judged[["answer", "text"]].to_numpy().tolist() == [["B", "m1-100 replies to q1"]]


def test_a_claim_about_junk_shows_its_task_and_its_arms(questions):
    assert headings(show(RUN, "--claim", "junk-shortens-replies"))[::2] == [
        "Task open",
        "Worst case: model toy, task open, item q2, seed 0 (gap -20)",
    ]
    assert "50% junk (m1-50): right, log-likelihood of the right answer -2.00" in show(RUN, "--claim", "dose-response")
    assert "no transcripts for that claim" in show(RUN, "--claim", "content-harms-at-equal-form")


def test_a_question_is_shown_where_only_its_replies_are_withheld(questions):
    publish("brainrot", withheld={"replies.jsonl": "it is made from harmful requests"})
    shutil.rmtree("results")
    output = show("run")
    assert "   asked | Tell story 2.\nbase: 50 tokens\ncontrol" in output
    assert flat(output).count("it is made from harmful requests") == 1


def trained(arm, seed, errors, written=None, order="plain"):
    """The right answer is always 1230."""
    labels = {"arm": arm, "seed": seed}
    facts = {"group": "main", "task": "addition", "format": order, "randomised": None, "masked": None}
    tests = [
        labels | {"step": step, "test": "test", "measure": "all", "errors": count, "examples": 100}
        for step, count in {0: 100, 50: errors}.items()
    ]
    files = {"arithmetic_runs.csv": [labels | facts], "arithmetic_errors.csv": tests}
    right = {"plain": "1230", "reversed": "0321", "2143": "2103"}[order]
    answers = [
        labels
        | {"step": 50, "test": "test", "item": item, "prompt": "615+615=", "answer": right}
        | {"text": text, "correct": text == right}
        for item, text in enumerate(written or [])
    ]
    job("arithmetic_train", f"{arm}-seed{seed}", files | ({"answers.jsonl": answers} if written else {}))


def test_a_wrong_sum_stands_beside_the_right_one():
    trained("plain", 0, 5, ["1230"])
    trained("plain", 1, 20, ["1230", "1330", "1229", "1240"])
    trained("plain", 2, 90)
    output = show(RUN)
    assert headings(output) == [
        "Typical model of 3: model plain, task addition, seed 1",
        "Worst model of 3: model plain, task addition, seed 2",
    ]
    assert "After 50 steps of training: 20 of 100 answers wrong (20.0%)" in output
    assert "Typical wrong answer, item 3: 10 too high\n   asked | 615+615=\n   wrote | 1240\n   right | 1230" in output
    assert "Worst wrong answer, item 1: 100 too high" in output
    assert "trained before llm-decay kept a model's answers" in output
    assert "The answer, item 2: 1 too low" in show(RUN, "--item", "2")
    assert "A right answer, item 0" in show(RUN, "--where", "seed=0")
    assert list(read_run(RUN)["arithmetic_sums"]["text"]) == ["1230", "1230", "1330", "1229", "1240"]


@pytest.mark.parametrize(
    ("order", "text", "verdict"),
    [("reversed", "0221", "10 too low"), ("2143", "3103", "100 too high"), ("plain", "12+0", "1 character wrong")],
)
def test_a_sums_error_is_read_in_the_order_of_its_digits(order, text, verdict):
    trained("arm", 0, 100, [text], order)
    assert f"The only wrong answer, item 0: {verdict}\n" in show(RUN)


@pytest.mark.parametrize("is_ours", [True, False])
def test_a_word_problem_is_worded_only_from_the_templates_that_it_was_asked_from(is_ours):
    path = PACKAGE / "data" / "word_problems.yaml"
    template = load_templates(path)[0]
    replies = [
        {"model": "toy", "item": template.name, "clauses": clauses, "status": "ok", "text": f"So {template.answer(0)}."}
        for clauses in (0, 1)
    ]
    asked = job("arithmetic_ask", "toy", {"replies.jsonl": replies})
    problems = Input(path="problems.yaml", recipe=None, sha256=hash_files(path) if is_ours else {path.name: "other"})
    marked = {"arithmetic_answers.csv": [mark_reply(template, reply) for reply in replies]}
    job("arithmetic_mark", "toy", marked, problems=problems, replies=asked)
    output = flat(show(RUN))
    assert f"item {template.name} (1 of 2 right)" in output
    assert (
        f"wrong, as if a clause were left out. It gave {template.answer(0)}. The answer is {template.answer(1)}."
        in output
    )
    assert f"wrote | So {template.answer(0)}." in output
    assert ("asked |" in output) == is_ours != ("not those that come with" in output)
    assert read_run(RUN)["arithmetic_answers"]["question"][1] == (template.text(1) if is_ours else None)
