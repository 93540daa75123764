"""The claims in config/claims/, and the audit's table of them."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from click.testing import CliRunner

from judging import CLAIMS, ours, rerun
from llm_decay.audit.claims import Claim, load_papers
from llm_decay.audit.evidence import PublishedRun
from llm_decay.cli import main
from llm_decay.core.errors import UserError
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.tables import read_table
from llm_decay.studies import PAPERS as PAPER_STUDIES
from llm_decay.studies import STUDIES

PRINTED = PublishedRun.open(WORKFLOW / "evidence" / "printed")
# test_verify.py holds this table to the evidence.
VERDICTS = read_table(WORKFLOW / "audit" / "claims.csv")


def test_there_are_fifty_claims_and_each_untested_one_says_why_and_what_it_would_take():
    assert len(CLAIMS) >= 50
    assert set(VERDICTS.loc[VERDICTS["low"].notna(), "study"]) == set(STUDIES)
    untested = VERDICTS[VERDICTS["verdict"] == "not tested"]
    assert untested[["reason", "needs"]].notna().all(axis=None)
    # The rows of the other checks are all there, so any other reason would be a slip in the claim.
    others = untested[untested["check"] != "rerun"]
    assert ((others["null_pass_rate"] > 0.1) | others["claim"].isin(one.id for one in CLAIMS if one.withdrawn)).all()


def test_every_verdict_on_rows_has_a_null_that_fails_it():
    decided = VERDICTS[(VERDICTS["check"] != "recalculation") & (VERDICTS["verdict"] != "not tested")]
    assert len(decided) > 50
    assert (decided["null"].notna() & (decided["null_pass_rate"] <= 0.1)).all()


def test_every_claim_names_its_owner_and_its_nulls_and_every_study_its_headlines():
    for path in (WORKFLOW / "config" / "claims").glob("*.yaml"):
        claims = yaml.safe_load(path.read_text())["claims"]
        assert 1 <= sum(claim.get("headline", False) for claim in claims) <= 3
        for claim in claims:
            assert (claim["owner"] == "ours") == bool(re.match(r"ours?\b", claim["source"])), claim["id"]
            assert all(claim[check].get("null_model") for check in ("reanalysis", "rerun") if check in claim)


def test_a_floor_is_of_an_arm_and_a_model_that_the_test_compares():
    for test in (claim.rerun for claim in CLAIMS if claim.study == "brainrot" and hasattr(claim.rerun, "minus")):
        if test.floor and test.floor.table is None:
            arms = [*np.ravel(test.minus["arm"]), *np.ravel(test.plus["arm"])]
            assert set(np.ravel(test.floor.where["arm"])) <= set(arms)
            assert test.floor.where.items() >= test.where.items()


def test_a_file_with_no_short_tweet_would_match():
    lengths = pd.DataFrame({"tokens": [103, 150], "tweets": [5, 7]})
    tables = {"brainrot_lengths": lengths, "brainrot_counts": pd.DataFrame({"name": ["a"], "value": [1]})}
    found = rerun("brainrot", tables, claims=ours("control-tweets-are-long"), check="reanalysis").iloc[0]
    assert (found["verdict"], found["null_pass_rate"]) == ("matches", 0)


def test_a_verdict_that_differs_from_the_published_one_says_why():
    differing = VERDICTS[VERDICTS["published_verdict"].notna() & (VERDICTS["published_verdict"] != VERDICTS["verdict"])]
    assert len(differing) > 10
    assert list(VERDICTS.index[VERDICTS["why_changed"].notna()]) == list(differing.index)


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("junk-shortens-replies", "max_new_tokens was to be 96, and was 256"),
        ("thousands-before-hundreds", "seeds was to be [0, 1, 2, 3, 4], and was [0, 1, 2]"),
        ("documents-degrade", "round_trips was to be 4, and was 2"),
    ],
)
def test_a_late_change_stands_beside_the_verdicts_that_it_bears_on(claim, said):
    beside = VERDICTS.loc[VERDICTS["later_changes"].str.contains(said, regex=False, na=False), ["claim", "check"]]
    assert claim in set(beside["claim"])
    assert set(beside["check"]) == {"rerun"}
    assert not {"junk-raises-held-out-loss", "added-clauses-lower-accuracy"} & set(beside["claim"])


def test_the_audit_table_starts_with_the_promised_columns():
    columns = ["study", "claim", "check", "run", "paper_value", "estimate", "low", "high", "verdict"]
    assert list(VERDICTS.columns[:9]) == columns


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
        ({"headline": True, "untested": {"why": "a", "needs": "b"}}, "at most 3 claims can be headlines"),
        ({"owner": "theirs", "untested": {"why": "a", "needs": "b"}}, "'paper' or 'ours'"),
        ({"rerun": {"contrast": "mean", None: "permuted labels"}}, "Write `null_model`"),
    ],
)
def test_a_bad_claim_is_refused(published, claim, message):
    add_claim(**claim)
    with pytest.raises(UserError, match=message):
        load_papers(Path("config/claims"))


def test_our_own_claim_is_neither_a_papers_headline_nor_counted_with_its_claims(published):
    def rows():
        assert CliRunner().invoke(main, ["readme"]).exit_code == 0
        return re.findall(r"(?m)^\| \[LLMs Corrupt.*", Path("README.md").read_text())

    theirs, own = rows()
    add_claim(owner="ours", untested={"why": "a", "needs": "b"})
    assert (rows()[0], rows()[1] != own) == (theirs, True)
    path = Path("config/claims/delegate.yaml")
    path.write_text(path.read_text().replace("owner: paper\n  headline", "owner: ours\n  headline", 1))
    assert "cannot be a headline of the paper" in CliRunner().invoke(main, ["readme"]).output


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
