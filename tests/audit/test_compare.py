"""`llm-decay compare` on results that were never published, and on scores that other code wrote."""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from llm_decay.audit.comparison import compare_making, verdicts_of
from llm_decay.audit.contrasts import NotTested, estimate
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.unpublished import open_unpublished
from llm_decay.cli import main
from llm_decay.cli.claims import all_claims
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_files
from llm_decay.core.layout import WORKFLOW

EVIDENCE = WORKFLOW / "evidence"
CLAIMS = all_claims()
RELAYS = "environment,domain,interaction,score\n"


def verdict(source, name):
    run = open_unpublished(Path(source))
    return verdicts_of(run, [claim for claim in CLAIMS if claim.id == name]).iloc[0]


def saved(rows, name="scores.csv", **options):
    pd.DataFrame(rows).to_csv(name, index=False, **options)
    return name


def relays(fall, **columns):
    """Six domains, whose scores fall by `fall` on average."""
    return [
        {"environment": 1, "domain": f"d{at}", "interaction": interaction, "score": score, **columns}
        for at, noise in enumerate([-0.03, -0.02, -0.01, 0.01, 0.02, 0.03])
        for interaction, score in ((2, 0.9), (4, round(0.9 - fall + noise, 2)))
    ]


@pytest.fixture
def rows():
    """A colleague's results, of which only rows/ has come."""
    folder, run = Path("theirs/results/cpu/delegate/rows"), EVIDENCE / "delegate-cpu"
    folder.mkdir(parents=True)
    receipt = json.loads(next(run.glob("receipts/rows-*.json")).read_text())
    for name in receipt["outputs"]:
        shutil.copy(run / name, folder)
    receipt["settings"]["protocol"]["sampling"]["temperature"] = 0.5
    receipt["settings"]["models"]["another"] = {"backend": "local", "source": "another"}
    (folder / "receipt.json").write_text(json.dumps(receipt))
    return folder


def test_a_colleagues_results_give_their_runs_verdicts_and_what_differed(rows):
    ours = PublishedRun.open(EVIDENCE / "delegate-cpu")
    Path("theirs/results/cpu/telephone").mkdir()
    theirs = open_unpublished(rows.parents[1])
    claims = [claim for claim in CLAIMS if claim.id == "documents-degrade"]
    shown = ["estimate", "low", "high", "verdict"]
    pd.testing.assert_frame_equal(verdicts_of(theirs, claims)[shown], verdicts_of(ours, claims)[shown])
    making = compare_making(ours, theirs).set_index("what")
    assert making[making.index.str.startswith("delegate.")].to_dict("index") == {
        "delegate.models.another": {"A": "-", "B": "set"},
        "delegate.protocol.sampling.temperature": {"A": "0.3", "B": "0.5"},
    }
    assert "library.torch" not in making.index
    assert "Unfinished, and left out: telephone." in theirs.notes


def test_rows_copied_alone_are_held_to_their_receipt(rows):
    alone = shutil.copytree(rows, Path("from-kim"))
    receipt = json.loads((alone / "receipt.json").read_text())
    receipt["settings"]["models"]["another"]["stand_in"] = True
    (alone / "receipt.json").write_text(json.dumps(receipt))
    assert list(verdict(alone, "documents-degrade")[["verdict", "reason"]]) == [
        "not tested",
        "It used the stand-in 'another'.",
    ]
    with (rows / "delegate_steps.csv").open("a") as file:
        file.write("\n")
    with pytest.raises(UserError, match=r"delegate_steps\.csv is missing, or is not the file"):
        open_unpublished(rows.parent)
    with pytest.raises(UserError, match="Give one of them, such as theirs/results/cpu"):
        open_unpublished(Path("theirs"))


@pytest.mark.parametrize(
    ("run", "table", "claims"),
    [
        ("telephone-cpu", "telephone_texts", 13),
        ("delegate-cpu", "delegate_steps", 6),
        ("brainrot-cpu", "brainrot_items", 7),
        ("arithmetic-cpu", "arithmetic_answers", 1),
        ("arithmetic-order", "arithmetic_errors", 2),
    ],
)
def test_our_own_rows_alone_give_their_runs_estimates(run, table, claims):
    whole, alone = PublishedRun.open(EVIDENCE / run), open_unpublished(EVIDENCE / run / f"{table}.csv")
    compared = 0
    for test in (claim.rerun for claim in CLAIMS if claim.rerun and alone.part(claim.study)):
        try:
            found = estimate(test, alone.derived)
        except NotTested:
            continue
        expected, compared = estimate(test, whole.derived), compared + 1
        assert (found.value, found.se, found.n) == pytest.approx((expected.value, expected.se, expected.n), rel=1e-7)
    assert compared >= claims


def test_the_command_says_what_each_side_is_and_writes_nothing():
    Path("ours").mkdir()
    saved(relays(0.3, attempted=1), "ours/a.csv")
    Path("ours/config.json").write_text("{}")
    saved(relays(0.2, model="theirs"), "theirs.csv", sep=";", decimal=",", encoding="utf-8-sig")
    before = hash_files(Path())
    said = CliRunner().invoke(main, ["compare", "ours", "theirs.csv"], catch_exceptions=False).output
    lines = [" ".join(line.split()) for line in said.splitlines()]
    assert "delegate documents-degrade - -30 (-33.1 to -26.9) replicated - not tested" in lines
    assert "delegate plain-score-falls - -30 (-32.5 to -27.5) replicated -20 (-22.5 to -17.5) not tested" in lines
    assert {"A: ours (unpublished and unverified)", "delegate_steps.model unnamed theirs"} <= set(lines)
    for words in ("no receipts", "Left out: config.json", "Its floor cannot be checked. It needs the column attempted"):
        assert words in said
    assert max(line.count("It needs the column attempted") for line in lines) == 1
    assert hash_files(Path()) == before


def test_scores_with_no_effect_earn_no_verdict():
    assert verdict(saved(relays(0, attempted=1)), "documents-degrade")["verdict"] == "not replicated"
    random = np.random.RandomState(0)
    index = pd.MultiIndex.from_product([range(20), range(3)], names=["start", "generation"])
    texts = index.to_frame().assign(positivity=random.uniform(-1, 1, len(index)))
    assert verdict(saved(texts), "attractors-exist")["verdict"] == "not tested"
    index = pd.MultiIndex.from_product([[0, 100], range(3), range(50)], names=["junk_percent", "seed", "item"])
    items = index.to_frame().assign(task="arc_easy", score=random.random_sample(len(index)) < 0.6)
    assert verdict(saved(items), "junk-lowers-science-questions")["verdict"] == "inconclusive"


def test_a_score_is_carried_forward_only_where_the_relay_is_said_to_have_ended():
    steps = relays(0.3, attempted=1, status="ok")
    assert verdict(saved(steps[:-1]), "documents-degrade")[["estimate", "n"]].tolist() == pytest.approx([-30.6, 5])
    steps[-1] |= {"score": None, "status": "cut off"}
    assert verdict(saved(steps), "documents-degrade")[["estimate", "n"]].tolist() == pytest.approx([-25.5, 6])


def test_a_claim_whose_columns_are_missing_is_not_tested_and_says_which():
    tests = [
        {"seed": seed, "step": step, "measure": place, "errors": 100 - step, "examples": 100}
        for seed in range(3)
        for step in (0, 100)
        for place in ("tens", "hundreds")
    ]
    found = verdict(saved(tests), "hundreds-before-tens")
    assert (found["verdict"], "loss and chance" in found["reason"]) == ("not tested", True)
    replies = [
        {"arm": arm, "seed": seed, "task": "open", "item": item, "reply_tokens": tokens + (seed + item) * tokens // 10}
        for arm, tokens in (("m1-0", 100), ("m1-100", 50))
        for seed in range(3)
        for item in range(3)
    ]
    found = verdict(saved(replies), "junk-shortens-replies")
    assert (found["estimate"], found["verdict"], "status" in found["reason"]) == (-60, "not tested", True)


def test_the_telephone_authors_folder_is_read_as_their_code_writes_it():
    for start, first in enumerate([100, 200, 400]):
        task = Path("Results/llama/rephrase")
        (chain := task / f"text{start}/seed_1/output0.json").parent.mkdir(parents=True)
        chain.write_text(json.dumps({"initial_story": "x" * first}))
        for name, row in {"length": [first, first // 4], "toxicity": [first / 1000, 0.5, first / 4000]}.items():
            (task / name).mkdir(exist_ok=True)
            (task / name / f"text{start}.pkl").write_bytes(pickle.dumps([row, row]))
    contrasts = open_unpublished(Path("Results")).tables["telephone_contrasts"]
    means = contrasts.query("version == 'as described' and quantity == 'strength' and contrast == 'mean'")
    assert means.set_index("scope")["estimate"][["length", "toxicity"]].tolist() == pytest.approx([0.75, 0.75])


def test_the_delegate_authors_logs_are_read_as_their_code_writes_them():
    with Path("results_all_gpt.jsonl").open("w") as file:
        for row in relays(0.3):
            for direction, evaluation in (("forward", {}), ("backward", {"score": row["score"]})):
                names = {"sample_id": f"{row['domain']}1", "sample_type": row["domain"], "model_name": "gpt"}
                step = {"round_trip_num": row["interaction"] // 2, "round_trip_direction": direction}
                print(json.dumps(names | step | {"rid_chain": ["a1"], "evaluation": evaluation}), file=file)
    assert verdict(".", "plain-score-falls")[["estimate", "verdict"]].tolist() == [pytest.approx(-30), "not tested"]
    assert "needs the column attempted" in verdict(".", "documents-degrade")["reason"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (RELAYS + "a,dns,2,85", "line 2: 'score' is 85, and must be from 0 to 1. If these are percentages"),
        (RELAYS + "a,dns,2,1\nb,dns,2,1\na,dns,2,0", "line 4 repeats scores.csv, line 2.*model, condition, repeat"),
        (RELAYS + "a,dns,1,1", "counts round trips, double it"),
        (RELAYS + "a,dns,2,1\nb,,2,1", "line 3: 'domain' is empty"),
        (RELAYS + "a,dns,2,high", "line 2: 'score' is 'high'"),
        ("environment,domain,interaction,score,score\na,dns,2,1,0", "two columns named 'score'"),
        ("environment,interaction,score\na,2,1", "no column domain. As scores of delegate"),
        ("generation,status,toxicity\n0,start,0.1\n1,ok,0.1", "no column start"),
        ("start,generation,toxicity\na,1,0.1", "needs generation 0"),
        ("start,generation,length\na,0,5\na,1,5\nTotal,1,10", "line 4: .* seems to sum up others"),
        ('start,generation,difficulty\na,0,"1,234"', "Write a plain number"),
        ("arm,task,item,score\nm1-0,arc_easy,1,100", "arc_easy is 100, and must be from 0 to 1"),
        ("junk_percent,task,item,score\n1,arc_easy,1,1", "multiply them by 100"),
        ("arm,task,item,score\njunk,arc_easy,1,1", "does not say how much junk"),
        ("step,measure,errors,examples\n0,tens,90,50", "90 errors in 50 examples"),
        ("start,generation,length,task,item,arm,score\na,0,1,b,c,base,1", "suit brainrot and telephone.*--study"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(table, cause):
    Path("scores.csv").write_text(table)
    with pytest.raises(UserError, match=cause):
        open_unpublished(Path("scores.csv"))
