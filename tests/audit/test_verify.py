import json
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from driving import variables
from llm_decay.audit.manifest import Manifest, published_runs, read_manifest
from llm_decay.audit.report import write_audit
from llm_decay.cli import main
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table, write_table
from tampering import reseal

RUN = Path("evidence/printed")


def verify(*arguments):
    return CliRunner().invoke(main, ["verify", *arguments], catch_exceptions=False)


def assert_caught(name, level, *arguments):
    result = verify(*arguments)
    assert result.exit_code == 1
    assert str(name) in result.output
    assert [level, "FAILED"] in [line.split()[:2] for line in result.output.splitlines()]


def edit(path, old, new, after=""):
    text = Path(path).read_text()
    start = text.index(after)
    assert old in text[start:]
    Path(path).write_text(text[:start] + text[start:].replace(old, new, 1))


def in_a_light_install(*arguments, prepare=""):
    """Run the command where torch cannot be imported and no connection can be made."""
    program = f"""
import socket, sys
class NoTorch:
    def find_spec(self, name, *_):
        if name == "torch":
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, NoTorch())
socket.socket.connect = None
{prepare}
from llm_decay.cli import main
main()
"""
    return subprocess.run([sys.executable, "-c", program, *arguments], env=variables(), capture_output=True, text=True)


def test_this_checkout_verifies_with_no_torch_and_no_network():
    done = in_a_light_install("verify", WORKFLOW)
    assert done.returncode == 0, done.stdout + done.stderr
    assert [line.split()[:2] for line in done.stdout.splitlines()[:4]] == [
        [level, "ok"] for level in ("files", "estimates", "verdicts", "figures")
    ]
    assert "cannot show" in done.stdout


def test_one_run_verifies_alone(published):
    RUN.rename("elsewhere")
    assert verify("elsewhere").exit_code == 0


@pytest.mark.parametrize("run", published_runs(WORKFLOW / "evidence"), ids=lambda run: run.name)
def test_a_manifest_that_is_read_and_written_back_keeps_its_hash(run):
    manifest = read_manifest(run)
    assert Manifest.model_validate_json(manifest.model_dump_json()).digest() == manifest.sha256


def test_a_flipped_bit_in_any_file_is_named(published):
    random = Random(0)
    for path in sorted(path for path in RUN.rglob("*") if path.is_file()):
        whole = path.read_bytes()
        at = random.randrange(len(whole))
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << random.randrange(8)]) + whole[at + 1 :])
        assert_caught(path, "files")
        path.write_bytes(whole)


@pytest.mark.parametrize("name", ["delegate_printed.csv", "verdicts.csv", "manifest.json"])
def test_a_missing_file_is_named(published, name):
    (RUN / name).unlink()
    assert_caught(RUN / name, "files")


@pytest.mark.parametrize("name", ["printed/more.csv", "printed/.hidden", "printed/deep/er.txt", "stray.csv"])
def test_an_extra_file_is_named(published, name):
    Path("evidence", name).parent.mkdir(exist_ok=True)
    Path("evidence", name).write_text("x")
    assert_caught(Path("evidence", name), "files")


@pytest.mark.parametrize("name", ["audit/claims.csv", "audit/index.html", "README.md"])
def test_an_edited_verdict_is_named(published, name):
    # The README's prose uses the word too. Only its table is recomputed.
    edit(name, "inconclusive", "replicated", after="<!-- verdicts" if name == "README.md" else "")
    assert_caught(name, "verdicts")


def test_an_edited_verdict_is_named_even_with_its_hash_rewritten(published):
    edit(RUN / "verdicts.csv", "inconclusive", "replicated")
    reseal(RUN)
    assert_caught(RUN / "verdicts.csv", "verdicts")


@pytest.mark.parametrize("digest", [True, False])
@pytest.mark.parametrize(
    ("old", "new"),
    [("arc_challenge_cot_acc,57.2", "arc_challenge_cot_acc,47.2"), (",73.3,", ",73.4,")],
    ids=["used", "unused"],
)
def test_edited_rows_are_named_even_with_their_hash_rewritten(published, old, new, digest):
    edit(RUN / "brainrot_printed.csv", old, new)
    reseal(RUN, digest)
    assert_caught(RUN / "brainrot_printed.csv", "estimates" if digest else "files")


def test_rows_that_are_not_a_table_are_named_and_never_unpickled(published):
    class Payload:
        def __reduce__(self):
            return Path.touch, (Path("unpickled"),)

    (RUN / "delegate_printed.csv").write_bytes(pickle.dumps(Payload()))
    reseal(RUN)
    assert_caught(RUN / "delegate_printed.csv", "estimates")
    assert not Path("unpickled").exists()


def test_a_manifest_cannot_name_code_or_a_file_outside_its_run(published):
    whole = (RUN / "manifest.json").read_text()
    for old, new in [('"kind": "printed"', '"kind": "spot"'), ('"claims.json"', '"../../README.md"')]:
        (RUN / "manifest.json").write_text(whole.replace(old, new))
        assert_caught("manifest.json is damaged", "files")


def test_a_link_is_not_followed(published):
    (RUN / "verdicts.csv").rename("outside.csv")
    (RUN / "verdicts.csv").symlink_to(published / "outside.csv")
    assert_caught("verdicts.csv is a link", "files")


def test_a_stale_or_missing_figure_is_named(published):
    edit("figures/printed/delegate/gaps.csv", "tools", "tool")
    Path("figures/printed/brainrot/effects.png").unlink()
    assert_caught("figures/printed/delegate/gaps.csv", "figures")
    assert_caught("figures/printed/brainrot/effects.png", "figures")


def test_a_later_format_asks_for_an_upgrade(published):
    (RUN / "manifest.json").write_text(json.dumps({"format": 3}))
    assert_caught("has format 3", "files")


def test_a_folder_with_no_evidence_does_not_pass():
    assert "has neither evidence/ nor manifest.json" in verify(".").output
    Path("evidence").mkdir()
    assert verify().exit_code == 1


def test_a_command_that_lacks_an_extra_names_it(published):
    needs_a_model = "import llm_decay.audit.spot_check as s; s.spot_check = lambda *_: __import__('torch')"
    done = in_a_light_install("spot-check", "printed", prepare=needs_a_model)
    assert (done.returncode, "Install the extra `models`" in done.stderr) == (1, True)


@pytest.mark.parametrize(("right", "wrong"), [("unit: model", "unit: modle"), ("{table: table6", "{tabel: table6")])
def test_a_misspelt_column_in_a_claim_is_no_verdict_but_an_error(published, right, wrong):
    edit("config/claims/delegate.yaml", right, wrong, after="id: no-plateau")
    for command in (["claim", "delegate", "no-plateau"], ["readme"], ["verify"]):
        refused = CliRunner().invoke(main, command, catch_exceptions=False)
        assert (refused.exit_code, "The claim no-plateau names the column" in refused.output) == (1, True)
        assert "Did you mean" in refused.output


@pytest.mark.parametrize("name", ["cpu", "quick", "profile-mine"])
def test_outside_a_checkout_too_a_run_cannot_share_the_figures_of_a_scale(name):
    table = WORKFLOW / "evidence/printed/arithmetic_printed.csv"
    refused = CliRunner().invoke(main, ["publish", name, "--printed", "arithmetic", str(table)])
    assert (f"A run cannot be called '{name}'" in refused.output, Path("evidence").exists()) == (True, False)


def test_results_given_in_place_of_a_run_are_not_to_be_removed():
    Path("results/cpu").mkdir(parents=True)
    said = CliRunner().invoke(main, ["compare", "results/cpu", "results/cpu"]).output
    assert ("is no published run" in said, "remove" in said.lower(), "delete" in said.lower()) == (True, False, False)


@pytest.fixture
def with_rerun(published):
    """The smallest of our runs, and its part of the audit."""
    for name in ("evidence/compounding-cpu", "figures/compounding-cpu", "config/designs"):
        shutil.copytree(WORKFLOW / name, name)
    step = Step.within(Path("step"))
    write_audit(Path("config/claims"), published_runs(RUN.parent), [], WORKFLOW / "src/llm_decay/audit/templates", step)
    shutil.copytree(step.out, "audit", dirs_exist_ok=True)
    CliRunner().invoke(main, ["readme"])


def test_a_misreported_null_is_caught_and_deep_draws_every_world(with_rerun):
    assert re.search(r"sampled: \d\d of 1,200 were drawn again", verify().output)
    verdicts, worlds = read_table(Path("audit/claims.csv")), read_table(Path("audit/nulls.csv"))
    write_table(worlds.assign(passed="#1000"), Path("audit/nulls.csv"))
    assert_caught("audit/nulls.csv", "verdicts")
    # Hiding the worlds that pass, and lowering the rates to fit, can get past a sample.
    write_table(worlds.assign(passed=None, null_pass_rate=0), Path("audit/nulls.csv"))
    write_table(verdicts.assign(null_pass_rate=0 * verdicts["null_pass_rate"]), Path("audit/claims.csv"))
    assert_caught("null_pass_rate = 0", "verdicts", "--deep")
