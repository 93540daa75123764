from itertools import islice
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from driving import WARM
from llm_decay.delegate import analysis
from llm_decay.delegate.environments import Environment, load_environments, prepare_environments
from llm_decay.delegate.fences import meets_targets, read_files, show
from llm_decay.delegate.relay import named_relay, schedule
from llm_decay.delegate.scoring import Comparison, compare, score_interaction
from llm_decay.delegate.settings import Relays
from llm_decay.errors import UserError
from llm_decay.models.interface import Reply, Status
from stubs import play

SEED = "fruit,count\napple,12\npear,7\nplum,30\n"
EDITS = [
    {
        "name": name,
        "forward": {"text": f"do {name}", "targets": ["a.csv"]},
        "backward": {"text": f"undo {name}", "targets": ["a.csv"]},
    }
    for name in "xyz"
]
STOCK = Environment(
    name="stock", domain="spreadsheet", seed={"a.csv": SEED}, distractors={"notes.txt": "pristine\n"}, edits=EDITS
)


def relay(replies, repeat=0):
    protocol = {"round_trips": 2, "repeats": 1, "distractors": True, "accept_unnamed_file": False}
    settings = Relays(
        name="toy", model={"backend": "local", "source": "toy"}, sampling=WARM, seed=0, budget={}, protocol=protocol
    )
    replies = [show({"a.csv": reply}) if isinstance(reply, str) else reply for reply in replies]
    steps, prompts = play(named_relay(STOCK, repeat, settings)[1], replies)
    return pd.DataFrame([score_interaction(step, STOCK) for step in steps]), prompts


def by_measure(rows):
    table = analysis.analyse({"delegate_steps": rows})["delegate_interactions"]
    return table.groupby("measure")["estimate"].agg(list).to_dict()


@pytest.mark.parametrize(
    ("name", "reference", "candidate", "expected"),
    [
        ("a.csv", SEED, 'fruit, count\r\n"plum",30\r\napple,12\r\npear,7', (4, 0, 0, 0)),
        ("a.csv", SEED, SEED.replace("12", "13"), (3, 1, 0, 0)),
        ("a.csv", SEED, SEED.replace("pear,7\n", ""), (3, 0, 1, 0)),
        ("a.csv", SEED, SEED + "pear,7\nfig,1\n", (4, 0, 0, 2)),
        ("a.json", '{"a": 1, "b": [1, 2, 3]}', '{\n "b": [1, 2, 3],\n "a": 1.0\n}', (4, 0, 0, 0)),
        ("a.json", '{"a": 1, "b": [1, 2, 3]}', '{"a": "1", "b": [2, 3]}', (2, 1, 1, 0)),
        ("a.json", '{"a": 1}', '{"a": true}', (0, 1, 0, 0)),
        ("a.json", '{"a": 1}', '{"a": 1, "a": 1}', (1, 0, 0, 1)),
        ("a.json", '{"a": 1}', "[" * 100_000, (0, 0, 1, 1)),
        ("a.ini", "[s]\n# why\nk = 1\n", "[s]\nk=1\n", (2, 0, 1, 0)),
        ("a.tle", "one\ntwo\n", "one\n\nthree\n", (1, 0, 1, 1)),
    ],
    ids=range(11),
)
def test_records_kept_altered_missing_and_invented(name, reference, candidate, expected):
    assert compare({name: reference}, {name: candidate}) == Comparison(*expected)


@given(st.integers(1, 40), st.data())
def test_losing_k_of_n_records_costs_k_in_n(total, data):
    kept = data.draw(st.sets(st.integers(0, total - 1)))
    files = [{"a.csv": "".join(f"row{n},{n}\n" for n in rows)} for rows in (range(total), kept)]
    assert compare(*files).score == len(kept) / total


@given(st.dictionaries(st.sampled_from(["a.csv", "b.md", "c/d.txt"]), st.text("a`\n ").map(lambda text: text + "\n")))
def test_files_come_back_as_they_were_shown(files):
    assert read_files(f"Here you are:\n{show(files)}\nDone.", list(files), False) == files


@pytest.mark.parametrize(
    ("reply", "accept_unnamed", "files"),
    [
        ("```a.csv\n1\n```\n```a.csv\n2\n```", False, {"a.csv": "1\n"}),
        ("```a.csv\nnever closed", False, {}),
        ("```csv\n1\n```", False, {"csv": "1\n"}),
        ("```csv\na.csv\n1\n```", False, {"a.csv": "1\n"}),
        ("```a.csv\n1\n``` or ```\n1\n```", False, {"a.csv": "1\n"}),
        ("```csv\n1\n```", True, {"a.csv": "1\n"}),
        ("1,2", True, {"a.csv": "1,2"}),
        ("```b.csv\n1\n```", True, {"b.csv": "1\n"}),
    ],
)
def test_reading_files_from_a_reply(reply, accept_unnamed, files):
    assert read_files(reply, ["a.csv"], accept_unnamed) == files


def test_the_papers_target_check():
    assert meets_targets({"a.csv": "", "extra.txt": ""}, ["a.csv"])
    assert not meets_targets({"a.csv": "", "extra.txt": ""}, ["*.csv"])
    assert not meets_targets({"a.csv": ""}, ["a.csv", "b.csv"])


def test_a_schedule_uses_every_edit_before_any_again():
    names = [edit.name for edit in islice(schedule(STOCK, 0, 0), 30)]
    assert all(sorted(names[start : start + 3]) == list("xyz") for start in range(0, 30, 3))
    assert len({tuple(names[start : start + 3]) for start in range(0, 30, 3)}) > 1


def test_damage_is_carried_on_and_scored_against_the_seed():
    damaged = SEED.replace("pear,7\n", "")
    rows, prompts = relay(
        [Reply(Status.OK, show({"a.csv": "edited\n", "notes.txt": "spoiled\n"})), damaged, "again\n", damaged]
    )
    assert list(rows["score"].dropna()) == [0.75, 0.75]
    assert "edited" in prompts[1]
    assert "pear" not in prompts[2]
    assert all("pristine" in prompt and "spoiled" not in prompt for prompt in prompts)


def test_doing_nothing_scores_one_and_is_shown_up():
    assert by_measure(relay([SEED] * 4)[0]) == {"score": [1, 1], "edit attempted": [0, 0], "still running": [1] * 4}


def test_a_cut_off_reply_is_no_damage_and_the_mean_does_not_rise_when_a_bad_relay_ends():
    ended, _ = relay(["x", "fruit,count\n", "y", Reply(Status.CUT_OFF, "```a.csv\nfru")])
    assert ended["score"].isna().tolist() == [True, False, True, True]
    found = by_measure(pd.concat([ended, relay(["x", SEED, "y", SEED], repeat=1)[0]]))
    assert (found["score"], found["still running"]) == ([0.625, 0.625], [1, 1, 1, 0.5])


def test_environments_in_the_datasets_layout(shared_data, step):
    prepare_environments(shared_data / "delegate" / "environments.jsonl", step)
    assert step.facts == {"environments": 31, "edit_pairs": 213}
    for environment in load_environments(step.out).values():
        assert compare(environment.seed, environment.seed).score == 1
        assert compare(environment.seed, {}).score == 0


def test_a_row_that_is_no_environment_is_named(step):
    Path("bad.jsonl").write_text('{"sample_id": "a", "sample_type": "b", "states": [], "files": {}}\n')
    with pytest.raises(UserError, match="line 1: not an environment, for it lacks 'basic_state'"):
        prepare_environments(Path("bad.jsonl"), step)
