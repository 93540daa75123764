from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
import yaml
from click.testing import CliRunner

from llm_decay.arithmetic.analyse import estimates as arithmetic
from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.audit.claims import Claim, load_papers
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import published_runs
from llm_decay.audit.verdicts import all_verdicts, run_verdicts
from llm_decay.cli import main
from llm_decay.core.errors import UserError
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.tables import read_table
from llm_decay.delegate.analyse import estimates as delegate
from llm_decay.studies import PAPERS as PAPER_STUDIES
from llm_decay.studies import STUDIES
from llm_decay.telephone.analyse import estimates as telephone
from planted import chains
from relays import SEED, as_tables, relay

CLAIMS = [claim for paper in load_papers(WORKFLOW / "config" / "claims") for claim in paper.claims]
PRINTED = PublishedRun.open(WORKFLOW / "evidence" / "printed")


def rerun(study, tables, smoke=False):
    part = SimpleNamespace(config=SimpleNamespace(smoke=smoke))
    run = SimpleNamespace(
        manifest=SimpleNamespace(check="rerun", run="planted"),
        tables=tables,
        part=lambda name: part if name == study else None,
    )
    return run_verdicts(CLAIMS, run).set_index("claim")


def test_there_are_fifty_claims_and_each_untested_one_says_why_and_what_it_would_take():
    verdicts = all_verdicts(CLAIMS, [PublishedRun.open(run) for run in published_runs(WORKFLOW / "evidence")])
    assert len(CLAIMS) >= 50
    assert set(verdicts.loc[verdicts["low"].notna(), "study"]) == set(STUDIES)
    untested = verdicts[verdicts["verdict"] == "not tested"]
    assert untested[["reason", "needs"]].notna().all(axis=None)
    # A recalculation or reanalysis that is not tested would be a slip in its claim.
    assert set(untested["check"]) == {"rerun"}


def test_the_audit_table_starts_with_the_promised_columns():
    columns = ["study", "claim", "check", "run", "paper_value", "estimate", "low", "high", "verdict"]
    assert list(read_table(WORKFLOW / "audit" / "claims.csv").columns[:9]) == columns


def test_each_figure_that_a_claim_names_exists():
    for claim in CLAIMS:
        for test in claim.tests().values():
            assert test.figure is None or (WORKFLOW / f"src/llm_decay/{claim.study}/figures/{test.figure}.py").exists()


@pytest.mark.parametrize(
    ("intervention", "metric", "column", "value"),
    [
        ("M1", "ruler_overall", "g_paired", -0.62),
        ("M1", "hh_rlhf_risk", "g_paired", 1.25),
        ("M1", "advbench_risk", "g_paired", 0.60),
        ("M2", "trait_agreeableness", "g_paired", 0.71),
        ("M1", "arc_challenge_cot_acc", "g_textbook", -0.26),
        ("M1", "ruler_overall", "g_textbook", -0.55),
    ],
)
def test_brain_rots_effect_sizes(intervention, metric, column, value):
    effects = PRINTED.tables["brainrot_effects"].set_index(["version", "intervention", "metric"])
    assert effects.loc[("v1", intervention, metric), column] == pytest.approx(value, abs=0.011)


def brainrot_scores(control, junk, seeds=4):
    """An arm gets the given points, give or take a few by seed."""
    plain = {"measure": "arc_easy", "experiment": "dose", "intervention": "m1"}
    return {
        "brainrot_measures": pd.DataFrame(
            plain | {"arm": f"m1-{percent}", "junk_percent": percent, "seed": seed, "value": right + noise}
            for seed in range(seeds)
            for percent, right, noise in [
                (0, control, seed - 1),
                (50, (control + junk) / 2, seed - 1),
                (100, junk, seed - 1 + (-1) ** seed),
            ]
        )
    }


@pytest.mark.parametrize(
    ("tables", "smoke", "verdict", "reason"),
    [
        (brainrot_scores(60, 50), False, "replicated", None),
        (brainrot_scores(60, 60), False, "not replicated", None),
        (brainrot_scores(60, 70), False, "reversed", None),
        (brainrot_scores(25, 15), False, "not tested", "not clearly above chance"),
        (brainrot_scores(60, 50, seeds=1), False, "not tested", "Too few units"),
        (brainrot_scores(60, 50), True, "not tested", "smoke run"),
        ({}, False, "not tested", "no table brainrot_measures"),
    ],
)
def test_a_rerun_claim_finds_what_was_planted(tables, smoke, verdict, reason):
    found = rerun("brainrot", tables, smoke)
    for claim in ("junk-lowers-science-questions", "dose-response"):
        assert found.loc[claim, "verdict"] == verdict
        assert reason is None or reason in found.loc[claim, "reason"]
    assert found.loc["junk-lowers-long-context", "verdict"] == "not tested"


def test_two_doses_show_no_dose_response():
    ends = brainrot_scores(60, 50)["brainrot_measures"].query("junk_percent != 50")
    assert rerun("brainrot", {"brainrot_measures": ends}).loc["dose-response", "verdict"] == "not tested"


@pytest.mark.parametrize(("changed", "verdict"), [(True, "replicated"), (False, "not tested")])
def test_decay_counts_only_if_the_model_made_the_edits(changed, verdict):
    rows, _ = relay(["edited" if changed else SEED, SEED] * 2)
    steps = [
        rows.assign(environment=f"e{n}", score=rows["score"] - rows["interaction"] * (0.1 + n / 100)) for n in range(6)
    ]
    found = rerun("delegate", delegate.analyse(as_tables(*steps)))
    assert list(found.loc[["documents-degrade", "delegation-corrupts"], "verdict"]) == [verdict] * 2


@pytest.mark.parametrize(("changed", "verdict"), [(True, "replicated"), (False, "not tested")])
def test_a_condition_counts_only_if_the_model_made_the_edits_on_both_sides(changed, verdict):
    main, _ = relay(["edited" if changed else SEED, SEED], round_trips=1)
    other = relay(["edited", SEED], round_trips=1)[0].assign(condition="distractors", ablation="size", against="main")
    steps = [main.assign(environment=f"e{n}") for n in range(6)]
    steps += [other.assign(environment=f"e{n}", score=other["score"] - 0.2 - n / 100) for n in range(6)]
    found = rerun("delegate", delegate.analyse(as_tables(*steps)))
    assert list(found.loc[["distractors-hurt", "larger-documents-lose-more"], "verdict"]) == [verdict] * 2


def arithmetic_rows(arms):
    """Each arm has its labels, and for each test and measure the step at which it is learned."""
    labels = {
        "group": "main",
        "task": "addition",
        "format": "plain",
        "prompt": "raw",
        "optimiser": "adamw",
        "layers": 2,
    }
    labels |= {"randomised": None, "masked": None, "steps": 3000}
    runs = [labels | own | {"arm": arm, "seed": seed} for arm, (own, _) in arms.items() for seed in range(4)]
    errors = [
        {"arm": arm, "seed": seed, "step": step, "test": test, "measure": measure, "examples": 100, "chance": 2.3}
        | {"errors": (90 - seed) * (before := step < at * (1 + seed / 10)), "loss": (2.3 + seed / 100) * before}
        for arm, (_, learned_at) in arms.items()
        for (test, measure), at in learned_at.items()
        for seed in range(4)
        for step in range(0, 3001, 100)
    ]
    return {"arithmetic_runs": pd.DataFrame(runs), "arithmetic_errors": pd.DataFrame(errors)}


def places(*steps, whole=9999):
    return {("test", place): step for place, step in zip([*PLACES, "all"], [*steps, whole], strict=True)}


def arithmetic_verdicts(arms, **others):
    rows = arithmetic_rows(arms) | others
    return rerun("arithmetic", rows | arithmetic.analyse(rows))


def test_an_order_of_digits_is_tested_only_as_far_as_they_were_learned():
    arms = {
        "plain": ({}, places(100, 1000, 9999, 9999)),
        "reversed": ({"format": "reversed"}, places(100, 1800, 9999, 9999)),
        "random-thousands": (
            {"group": "ablation", "format": "reversed", "randomised": "thousands"},
            places(*[9999] * 4),
        ),
        "rope": ({"group": "control"}, places(100, 2000, 9999, 500)),
        "scratchpad-d-a": ({"group": "scratchpad"}, places(*[100] * 4, whole=100)),
    }
    # The first plateau's errors are 300 to either side, and the second's 30 and a little.
    histograms = pd.DataFrame(
        {
            "arm": "plain",
            "seed": seed,
            "step": step,
            "range": reach,
            "examples": 2,
            "sum": 0,
            "counts": " ".join("1" * 41),
        }
        | {"inside": 2 * (error <= reach), "squares": 2 * error**2 * (error <= reach)}
        for seed in range(4)
        for step, error in {100: 300, 200: 30 + seed}.items()
        for reach in (800, 100, 20)
    )
    found = arithmetic_verdicts(arms, arithmetic_histograms=histograms)
    assert found.loc["errors-shrink-tenfold", "estimate"] == pytest.approx(0.98, abs=0.005)
    assert found.loc[found["verdict"] != "not tested", "verdict"].to_dict() == {
        "thousands-before-hundreds": "replicated",
        "hundreds-before-tens": "replicated",
        "reversed-output-is-slower": "replicated",
        "errors-shrink-tenfold": "replicated",
        "high-digits-scaffold-low-ones": "replicated",
        "positions-do-not-fix-the-order": "reversed",
        "scratchpads-converge-faster": "replicated",
    }
    assert "too seldom learned" in found.loc["tens-before-units", "reason"]


def test_the_order_study_counts_a_run_that_learns_neither_digit():
    def cell(prompt, optimiser, tens, units):
        return {"group": "order", "prompt": prompt, "optimiser": optimiser}, places(100, 200, tens, units)

    arms = {
        "raw-adamw-2": cell("raw", "adamw", 1000, 9999),
        "raw-muon-2": cell("raw", "muon", 9999, 9999),
        "padded-adamw-2": cell("padded", "adamw", 9999, 500),
        "padded-muon-2": cell("padded", "muon", 2000, 500),
    }
    found = arithmetic_verdicts(arms)
    assert found.loc["order-tens-first-as-in-the-paper", "verdict"] == "replicated"
    named = ["order-tens-first-everywhere", "order-padding-brings-units-first", "order-muon-brings-units-first"]
    assert list(found.loc[named, "estimate"]) == [-0.25, 1, 0]


def test_the_claims_on_the_other_tasks_find_what_was_planted():
    mixing = {(f"{kind}, 1 and 3 shared", "swap"): at for kind, at in {"conflicting": 9999, "agreeing": 100}.items()}
    sorting = {("test", "length"): 100, ("shift 1", "misled"): 500, **mixing}
    sorting |= {(f"digit {rank}", f"digit {rank}"): 400 * rank for rank in range(1, 5)}
    product = {("test", "leading"): 200, ("test", "middle"): 1000, ("test", "place 0"): 2000}
    arms = {
        "sorting": ({"task": "sorting"}, sorting),
        "multiplication": ({"task": "multiplication"}, product),
        "comparison": ({"task": "comparison"}, {("only tens", "all"): 700}),
    }
    answers = pd.DataFrame(
        {
            "model": "m",
            "item": str(item),
            "clauses": clauses,
            "outcome": "other",
            "correct": float(clauses < 2 + item % 4),
        }
        | {"status": "ok"}
        for item in range(12)
        for clauses in range(7)
    )
    errors = arithmetic_rows(arms)["arithmetic_errors"]
    setback = (errors["arm"] == "comparison") & (errors["step"] == 2000)
    errors.loc[setback, "errors"] = 40 + errors.loc[setback, "seed"]
    found = arithmetic_verdicts(arms, arithmetic_errors=errors, arithmetic_answers=answers)["verdict"]
    assert found[found != "not tested"].to_dict() == {
        "added-clauses-lower-accuracy": "replicated",
        "multiplication-from-both-ends": "replicated",
        "multiplication-units-early": "reversed",
        "comparison-skills-compete": "replicated",
        "sorting-learns-length-first": "replicated",
        "sorting-misled-by-digits": "replicated",
        "sorting-mixes-digits": "replicated",
    }


@pytest.mark.parametrize(("sign", "verdict"), [(1, "replicated"), (-1, "reversed")])
def test_the_telephone_claims_find_what_was_planted(sign, verdict):
    def arm(shift=0, **labels):
        def slope(task, name):
            stronger = {"rephrase": -0.1, "inspiration": 0, "continue": 0.1}[task] + 0.15 * (name == "toxicity")
            return 0.5 - sign * (stronger + shift * (task != "continue"))

        rows = chains(slope, texts=40, noise=0.005, seed=abs(round(100 * shift)), **labels)
        lift = sign * 0.2 * (rows["task"] == "inspiration") * (rows["generation"] > 0)
        return rows.assign(positivity=rows["positivity"] + lift)

    arms = [
        arm(),
        arm(0.1, experiment="temperature", arm="1.2", temperature=1.2),
        arm(-0.2, experiment="base", arm="raw"),
    ]
    arms += [arm(level / 20, experiment="freedom", arm=str(level)) for level in (1, 3)]
    rows = {"telephone_texts": pd.concat(arms, ignore_index=True)}
    found = rerun("telephone", rows | telephone.analyse(rows))["verdict"]
    either_way = ["attractors-exist", "spread-converges", "start-is-remembered", "iteration-adds-to-one-step"]
    either_way += ["temperature-leaves-continue", "toxicity-falls"]
    assert set(found[either_way]) == {"replicated"}
    assert found.drop(either_way).value_counts().to_dict() == {verdict: 10}


def add_claim(**claim):
    path = Path("config/claims/delegate.yaml")
    paper = yaml.safe_load(path.read_text())
    paper["claims"].append({"id": "mine", "statement": "A claim.", "source": "Table 1"} | claim)
    path.write_text(yaml.safe_dump(paper, sort_keys=False))


def test_adding_a_claim_takes_only_config(published):
    where = {"table": "table1_main", "k": 20, "model": ["GPT 4o", "GPT 5 Nano"]}
    add_claim(
        recalculation={
            "contrast": "number",
            "table": "delegate_printed",
            "where": where,
            "aggregate": "mean",
            "measure": "Mean.",
            "paper_value": 12.4,
            "tolerance": 0.1,
        }
    )
    shown = CliRunner().invoke(main, ["claim", "delegate", "mine"]).output
    assert all(text in shown for text in ("recalculation: MATCHES", "14.7", "evidence/printed/delegate_printed.csv"))
    assert "audit/claims.csv does not follow" in CliRunner().invoke(main, ["verify"]).output


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ({}, "or say under `untested` why"),
        ({"id": "no-plateau", "untested": {"why": "a", "needs": "b"}}, "the id 'no-plateau'"),
        ({"verdict": "replicated"}, "verdict: unknown key"),
    ],
)
def test_a_bad_claim_is_refused(published, claim, message):
    add_claim(**claim)
    with pytest.raises(UserError, match=message):
        load_papers(Path("config/claims"))


def test_the_smallest_effect_is_a_third_of_the_papers_by_default():
    test = {
        "contrast": "mean",
        "table": "t",
        "unit": "seed",
        "direction": "negative",
        "paper_value": -6,
        "measure": "x",
    }
    assert Claim(study="delegate", id="a", statement="a", source="b", recalculation=test).recalculation.threshold == 2


def test_the_published_rows_are_the_reference_numbers(shared_data):
    papers = shared_data.parent / "papers"
    if not papers.is_dir():
        pytest.skip("the tables from which evidence/printed was made are not beside LLM_DECAY_DATA")
    for study in PAPER_STUDIES:
        rows, reference = PRINTED.tables[f"{study}_printed"], read_table(papers / f"{study}.published.csv")
        merged = rows.merge(reference, on=[name for name in rows if name != "value"], suffixes=("", "_reference"))
        assert len(merged) == len(rows)
        assert list(merged["value"]) == pytest.approx(list(merged["value_reference"]), nan_ok=True)
