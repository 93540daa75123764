"""A profile through the real rules, of a scripted endpoint whose right results are known."""

import json
import re
import shutil
import sys

import pytest

from checkouts import toy_checkout
from llm_decay.audit.evidence import PublishedRun
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.profile import read_record
from stubs import completion, endpoint

pytestmark = pytest.mark.xdist_group("profile")
NAME = "<b>mine"


def respond(body, number):
    """It adds a word to each text, hands each document back as it came, and gets every sum wrong."""
    prompt = body["messages"][-1]["content"]
    if prompt.startswith("Below is a text"):
        return completion(prompt.partition("\n\n")[2] + " more", model=NAME)
    block = re.search(r"(?s)```.*?```", prompt)
    return completion(block[0] if block else f"#### -{number}", model=NAME)


@pytest.fixture(scope="module")
def profiled(tmp_path_factory):
    checkout = toy_checkout(tmp_path_factory.mktemp("profile"))
    with endpoint(respond) as (address, calls):
        command = [sys.executable, "-m", "llm_decay", "profile", address, f"--name={NAME}", "--size=2", "--out=out"]
        # The first attempt is stopped by its budget.
        stopped = checkout.run(*command, "--minutes=0.1", check=False)
        finished = checkout.run(*command)
        made = len(calls)
        shutil.rmtree(checkout.root / "results/profile-b-mine/telephone/chains")
        checkout.run(*command)
        assert checkout.planned("profile", "--configfile=.cache/profiles/b-mine.yaml") == {}
        yield checkout.root / "out", stopped, finished, (made, len(calls))


def measures(folder):
    record = read_record(folder / "profile-b-mine.json")
    return {(found.table, found.name): found for section in record.sections for found in section.measures}


def test_it_states_its_cost_stops_at_its_budget_and_pays_for_no_reply_twice(profiled):
    _, stopped, finished, (made, in_the_end) = profiled
    assert (stopped.returncode, "minutes are up" in stopped.stdout) == (1, True)
    assert finished.stdout.startswith(f"Profile of {NAME}, at size 2")
    assert made == in_the_end


def test_it_finds_what_the_model_was_scripted_to_do(profiled):
    found = measures(profiled[0])
    assert set(found["Drift in length (characters)", "rephrase"].values.values()) == {2 * len(" more")}
    assert found["Pull on length", "rephrase"].estimate == pytest.approx(0, abs=1e-6)
    relays = [found["After the last round trip, in per cent", name] for name in ("document kept", "edit attempted")]
    assert [(one.estimate, one.n) for one in relays] == [(100, 8), (0, 8)]
    wrong = found["Right answers, in per cent", "0 clauses added"]
    assert (wrong.estimate, wrong.low, round(wrong.high)) == (0, 0, 32)


def test_published_runs_stand_beside_it_on_the_same_items_only(profiled):
    found = measures(profiled[0])
    answers = PublishedRun.open(WORKFLOW / "evidence/arithmetic-cpu").tables["arithmetic_answers"]
    own = found["Right answers, in per cent", "4 clauses added"]
    same = answers[answers["item"].isin(own.values) & (answers["clauses"] == 4)]
    assert {one.model: one.estimate for one in own.references} == (
        100 * same.groupby("model")["correct"].mean()
    ).to_dict()
    assert {one.n for one in found["After the last round trip, in per cent", "document kept"].references} == {8}
    assert "telephone-release" in {one.run for one in found["Pull on length", "rephrase"].references}
    assert not found["Drift in length (characters)", "rephrase"].references


def test_the_page_stands_alone_and_the_models_name_stays_text(profiled):
    page = (profiled[0] / "profile-b-mine.html").read_text()
    assert ("&lt;b&gt;mine" in page, NAME in page, page.count("data:image/png")) == (True, False, 2)
    assert str(profiled[0].parent) not in page + json.dumps((profiled[0] / "profile-b-mine.json").read_text())


def test_the_page_has_the_fields_words(profiled):
    page = (profiled[0] / "profile-b-mine.html").read_text()
    assert ("Attractor strength of length" in page, "Pull on" in page) == (True, False)


def test_the_page_opens_with_sentences_and_the_worst_cases_in_the_models_words(profiled):
    page = (profiled[0] / "profile-b-mine.html").read_text()
    parts = ["It attempted 0% (0 to 32)", "What this run could detect", "--items 64", "The worst chain", " more more<"]
    places = [page.index(part) for part in [*parts, "The worst relay", "After the first edit", "<thead>"]]
    assert places == sorted(places)


def test_its_work_is_that_of_the_releases_profiles_so_that_those_still_compare(profiled):
    """These are the hashes in what the release ffb9a06 wrote at size 2."""
    works = {section.test: section.work[:12] for section in read_record(profiled[0] / "profile-b-mine.json").sections}
    assert works == {"chains": "fc9d2ee3eb9f", "relays": "406013cd3201", "word problems": "97519791f6a6"}
