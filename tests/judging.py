"""Verdicts on rows that a test has made up."""

from types import SimpleNamespace

from llm_decay.audit.claims import Claim, load_papers
from llm_decay.audit.verdicts import run_verdicts
from llm_decay.core.layout import WORKFLOW

CLAIMS = [claim for paper in load_papers(WORKFLOW / "config" / "claims") for claim in paper.claims]


def rerun(study, tables, smoke=False, claims=CLAIMS, check="rerun"):
    part = SimpleNamespace(config=SimpleNamespace(smoke=smoke))
    run = SimpleNamespace(
        manifest=SimpleNamespace(check=check, run="planted"),
        tables=tables,
        part=lambda name: part if name == study else None,
    )
    return run_verdicts(claims, run).set_index("claim")


def claim_of(name="mine", study="delegate", headline=False, owner="paper", **test):
    """By default, that the mean of the table `rows` over seeds is above 0."""
    plain = {"contrast": "mean", "table": "rows", "unit": "seed", "direction": "positive", "smallest_effect": 1}
    test = plain | {"measure": "A value."} | test
    return Claim(study=study, id=name, statement="It holds.", source="here", headline=headline, owner=owner, rerun=test)


def judged(rows, **test):
    """The row of that claim."""
    return rerun("delegate", {"rows": rows}, claims=[claim_of(**test)]).loc["mine"]


def ours(*names):
    return [claim for claim in CLAIMS if claim.id in names]


def changed(name, **changes):
    """One of our claims, with another test."""
    (claim,) = ours(name)
    return claim.model_copy(update={"rerun": claim.rerun.model_copy(update=changes)})
