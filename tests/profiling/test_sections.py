"""Which published numbers stand beside a profile's."""

import pandas as pd
import pytest

from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import published_runs
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.merging import merged
from llm_decay.core.runs import MODEL
from llm_decay.delegate.analyse.profile import of_survival
from llm_decay.profiling.report import section_of


def test_a_longer_relay_is_also_read_where_the_published_one_ended():
    """The profiled model is a published one that goes on, and loses everything in round trips three and four."""
    run = PublishedRun.open(WORKFLOW / "evidence/delegate-cpu")
    tables = {
        name: run.tables[name].replace({"model": {"smollm2-360m": MODEL}})
        for name in ("delegate_steps", "delegate_relays", "delegate_remains")
    }
    relays = tables["delegate_relays"]
    later = relays.assign(interaction=relays["interaction"] + 4, value=0.0)
    tables["delegate_relays"] = pd.concat([relays, later[later["interaction"] > 4]])
    config = run.part("delegate").config
    longer = config.model_copy(update={"protocol": merged(config.protocol, {"protocol": {"round_trips": 4}})})

    kept = {one.table: one for one in section_of(longer, tables, [run]).measures if one.name == "document kept"}
    middle, last = kept["After round trip 2, in per cent"], kept["After the last round trip, in per cent"]
    theirs = {one.model: one.estimate for one in middle.references}
    assert theirs["smollm2-360m"] == middle.estimate > 0
    assert (last.estimate, last.references, last.better, middle.better) == (0, [], "higher", None)


def test_a_corpus_stands_beside_our_run_on_junk_and_not_beside_the_authors_data():
    """The profiled model is the published one, so each of its numbers must stand beside itself."""
    run = PublishedRun.open(WORKFLOW / "evidence/brainrot-cpu")
    tables = {name: table.replace({"model": {"smollm2-135m": MODEL}}) for name, table in run.tables.items()}
    published = [PublishedRun.open(folder) for folder in published_runs(WORKFLOW / "evidence")]

    found = section_of(run.part("brainrot").config, tables, published).measures
    assert len(found) > 3
    for one in found:
        assert [(other.run, other.estimate) for other in one.references] == [
            ("brainrot-cpu", pytest.approx(one.estimate))
        ]


def test_a_relay_that_ends_early_counts_against_the_model_even_without_a_score():
    rows = [("whole", 1, "ok"), ("whole", 2, "ok"), ("late", 1, "ok"), ("late", 2, "cut off"), ("early", 1, "empty")]
    steps = pd.DataFrame(rows, columns=["environment", "interaction", "status"]).assign(condition="main")
    found = of_survival(steps, 1)
    assert (found.values, found.better) == ({"early": 0, "late": 0, "whole": 100}, "higher")
