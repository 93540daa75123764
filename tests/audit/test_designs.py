"""A frozen design, against the published run of the delegate study."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from judging import CLAIMS, changed, ours
from llm_decay.audit.designs import Change, freeze, load_designs, read_design
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import NULLS
from llm_decay.audit.verdicts import all_verdicts
from llm_decay.audit.worlds import Worlds
from llm_decay.cli import main
from llm_decay.core.errors import UserError
from llm_decay.core.layout import WORKFLOW

RUN = PublishedRun.open(WORKFLOW / "evidence" / "delegate-cpu")
NAMES = ["documents-degrade", "tools-do-not-help", "distractors-hurt", "weak-models-delete"]
PATH = Path("config/designs/delegate-cpu.yaml")


@pytest.fixture
def design():
    """Just as the run was, and frozen in good time."""
    freeze(PATH, [RUN.part("delegate").config], ours(*NAMES))
    return read_design(PATH).model_copy(update={"frozen": datetime(2000, 1, 1, tzinfo=UTC)})


def flags(design, claims=None, **changes):
    designs = {"delegate-cpu": design.model_copy(update=changes)} if design else {}
    verdicts = all_verdicts(claims or ours(*NAMES), [RUN], Worlds(WORKFLOW / "audit" / NULLS), designs)
    said = verdicts[verdicts["run"].notna()].set_index("claim")["later_changes"].fillna("")
    # These tests differ from those that the run was published with, which is flagged as well.
    return {name: [one for one in text.split(" | ") if not one.startswith("This test")] for name, text in said.items()}


def test_a_run_that_kept_to_its_design_has_no_flag_and_one_with_none_has(design):
    assert flags(design) == {name: [] for name in NAMES if name != "tools-do-not-help"}
    assert flags(None)["distractors-hurt"] == ["No design was frozen before this run."]


@pytest.mark.parametrize(
    ("setting", "planned", "said"),
    [
        ("delegate.protocol.round_trips", 10, "was to be 10, and was 2."),
        ("delegate.models", ["a"], "was to be [a], and was [smollm2-360m, smollm2-1.7b]."),
        ("delegate.conditions.more.protocol.editor", "tools", "was to be tools, and was unset."),
    ],
)
def test_a_difference_is_flagged_beside_every_verdict_until_a_reason_narrows_it(design, setting, planned, said):
    settings = design.settings | {setting: planned}
    assert list(flags(design, settings=settings).values()) == [[f"{setting} {said} No reason is recorded."]] * 3
    found = flags(design, settings=settings, changes=[Change(settings=[setting], why="Time.", claims=NAMES[:1])])
    assert list(found.values()) == [[f"{setting} {said} Time."], [], []]


def test_a_design_frozen_after_the_run_began_is_flagged(design):
    assert flags(read_design(PATH))["distractors-hurt"][0].endswith("before its design was frozen.")


def test_a_claim_changed_withdrawn_added_or_dropped_since_is_flagged(design):
    degrade, tools, distractors, _ = ours(*NAMES)
    claims = [degrade, tools, changed("distractors-hurt", smallest_effect=1), *ours("stronger-models-lose-less")]
    dropped = "The claim delegate/weak-models-delete was dropped after the design was frozen."
    assert flags(design, claims) == {
        "documents-degrade": [dropped],
        "distractors-hurt": ["The claim was changed after the design was frozen.", dropped],
        "stronger-models-lose-less": ["The claim was added after the design was frozen.", dropped],
    }
    claims = [
        degrade,
        tools.model_copy(update={"headline": False}),
        distractors.model_copy(update={"withdrawn": "No."}),
    ]
    found = flags(design, [*claims, *ours(NAMES[-1])])
    assert found["documents-degrade"] == [f"The headlines were to be [delegate/{NAMES[0]}, delegate/{NAMES[1]}]."]
    assert found["distractors-hurt"] == ["The claim was changed after the design was frozen."]


def test_the_copy_in_the_evidence_stands_and_only_reasons_can_be_added(design):
    folder = shutil.copytree(RUN.folder, Path("delegate-cpu"))
    shutil.copy(PATH, folder / "design.yaml")
    edited = PATH.read_text().replace("round_trips: 2", "round_trips: 3")
    PATH.write_text(edited.replace("changes: []", "changes: [{settings: [], why: Late.}]"))
    found = load_designs(PATH.parent, [PublishedRun.open(folder)])["delegate-cpu"]
    assert (found.settings, found.changes[0].why) == (design.settings, "Late.")


def test_the_command_freezes_the_config_given_and_every_claim_once():
    def command(name):
        given = ["--scale=cpu", "--study=delegate", "--config", "delegate={seed: 7}", "--stopping-rule=At noon."]
        return CliRunner().invoke(main, ["freeze", name, *given], catch_exceptions=False).output

    assert "Commit it" in command("mine")
    frozen = read_design(PATH.with_stem("mine"))
    assert (frozen.settings["delegate.seed"], frozen.stopping_rule, len(frozen.headlines)) == (7, "At noon.", 3)
    assert len(frozen.claims) == sum(claim.study == "delegate" and bool(claim.rerun) for claim in CLAIMS)
    assert ("frozen already" in command("mine"), "too late" in command("delegate-cpu")) == (True, True)


def test_a_misspelt_key_is_named(design):
    PATH.write_text(PATH.read_text().replace("changes:", "chnages:"))
    with pytest.raises(UserError, match="chnages"):
        read_design(PATH)
