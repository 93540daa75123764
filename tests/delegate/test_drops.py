import numpy as np
import pandas as pd
import pytest

from llm_decay.audit.claims import load_papers
from llm_decay.audit.contrasts import estimate
from llm_decay.audit.evidence import PublishedRun, with_derived
from llm_decay.audit.rule import judge
from llm_decay.audit.worlds import Worlds
from llm_decay.core.layout import CONFIG, EVIDENCE, WORKFLOW
from llm_decay.delegate.analyse.trajectories import RELAY

CLAIM = next(one for paper in load_papers(CONFIG / "claims") for one in paper.claims if one.id.startswith("loss-is-sp"))


def tables(lost, records=12):
    """`lost` has a row for each relay, with the records that it loses in each round trip."""
    scores = pd.DataFrame(1 - np.cumsum(lost, axis=1) / records).rename_axis(index="domain", columns="trip")
    steps = scores.stack().reset_index(name="score").assign(model="m", condition="main", repeat=0)
    steps = steps.assign(environment=steps["domain"], interaction=2 * steps["trip"] + 2)
    documents = steps[["model", "condition", "environment"]].drop_duplicates().assign(records=records)
    attempted = steps.assign(measure="edit attempted", value=1.0)
    return with_derived({"delegate_steps": steps, "delegate_documents": documents, "delegate_relays": attempted})


def verdict(lost):
    return judge(CLAIM.rerun, estimate(CLAIM.rerun, tables(lost)))[0]


def test_a_burst_is_the_worst_share_beyond_what_a_steady_loss_gives():
    bursts = tables([[0, 2], [1, 1], [0, 0], [1, 0], [2, -1], [0, 1]])["delegate_bursts"]
    # Two records go in the same one of two round trips half of the time, so their worst share averages 0.75.
    assert list(bursts["value"]) == pytest.approx([0.25, -0.25, 0, 0.25, 0], abs=0.01)


@pytest.mark.parametrize("rates", [(0.1, 0.1), (0.4, 0.4), (0.05, 0.5)])
def test_a_steady_rate_that_leaves_fewer_and_fewer_records_to_lose_earns_no_verdict(rates):
    random = np.random.default_rng(0)

    def world():
        gone_in = random.geometric(random.uniform(*rates, (32, 1)), (32, 12))
        return (gone_in[:, :, None] == np.arange(1, 6)).sum(axis=1)

    assert sum(verdict(world()) in ("replicated", "smaller", "reversed") for _ in range(40)) <= 4


def test_a_steady_loss_that_the_paper_would_call_critical_earns_no_verdict():
    random = np.random.default_rng(0)
    worlds = [random.multinomial(11, [0.25] * 4, 16) for _ in range(40)]
    assert np.mean([lost[lost >= 2].sum() / lost.sum() for lost in worlds]) > 0.9
    assert sum(verdict(lost) in ("replicated", "smaller", "reversed") for lost in worlds) <= 4
    sudden = np.eye(4, dtype=int)[random.integers(4, size=16)] * random.integers(2, 9, (16, 1))
    assert verdict(sudden) == "replicated"
    assert Worlds().pass_rate(CLAIM, CLAIM.rerun, "steady loss", "planted", tables(sudden)) <= 0.1


def test_the_published_bursts_do_not_rest_on_the_edit_that_touches_most_records():
    published = dict(PublishedRun.open(WORKFLOW / EVIDENCE / "delegate-large").tables)
    steps = published["delegate_steps"].query("condition == 'main'").dropna(subset="score").sort_values("interaction")
    steps["drop"] = steps.groupby(RELAY)["score"].shift(fill_value=1) - steps["score"]
    worst = steps.loc[steps.groupby(RELAY)["drop"].idxmax()].query("drop > 0")
    others = steps.query("edit != 'place'")
    others = others.assign(score=1 - others.groupby(RELAY)["drop"].cumsum())
    rest = {name: published[name] for name in ("delegate_documents", "delegate_relays")}
    found = estimate(CLAIM.rerun, with_derived(rest | {"delegate_steps": others}))
    page = (WORKFLOW / "docs/delegate.md").read_text(encoding="utf-8")
    assert f"in {(worst['edit'] == 'place').sum()} of {len(worst)} damaged relays" in page
    assert "without it: {:.2f} ({:.2f} to {:.2f})".format(found.value, *found.interval()) in page
