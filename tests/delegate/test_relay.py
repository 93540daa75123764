from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llm_decay.delegate.prepare.schedules import relays_of, schedule
from llm_decay.delegate.run.fences import meets_targets, read_files, show
from llm_decay.delegate.score import forward
from llm_decay.models.interface import Reply, Status
from relays import SEED, STOCK, relay, settings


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
        ("```<file_name>a.csv</file_name>\n1\n```", False, {"a.csv": "1\n"}),
        ("```\na.csv\n```\n```csv\n1\n```", False, {"a.csv": "1\n"}),
        ("```a.csv\n<filename>x</filename>\n```", False, {"a.csv": "<filename>x</filename>\n"}),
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
    names = [edit.name for edit in islice(schedule(STOCK, 0, settings()), 30)]
    assert all(sorted(names[start : start + 3]) == list("xyz") for start in range(0, 30, 3))
    assert len({tuple(names[start : start + 3]) for start in range(0, 30, 3)}) > 1
    another = settings(editor="tools", distractors=False).model_copy(update={"name": "other"})
    assert [edit.name for edit in islice(schedule(STOCK, 0, another), 30)] == names


def test_one_edit_is_a_relay_for_each_edit_of_the_first_environments():
    walk = settings(schedule="one-edit", per_domain=1)
    relays = relays_of([STOCK, STOCK.model_copy(update={"name": "second"})], walk.protocol)
    names = ["".join(edit.name for edit in islice(schedule(*entry, walk), 3)) for entry in relays]
    assert names == ["xxx", "yyy", "zzz"]


def test_damage_is_carried_on_and_scored_against_the_seed():
    damaged = SEED.replace("pear,7\n", "")
    rows, prompts = relay(
        [Reply(Status.OK, show({"a.csv": "edited\n", "notes.txt": "spoiled\n"})), damaged, "again\n", damaged]
    )
    assert list(rows["score"].dropna()) == [0.75, 0.75]
    assert "edited" in prompts[1]
    assert "pear" not in prompts[2]
    assert all("pristine" in prompt and "spoiled" not in prompt for prompt in prompts)


def test_a_reply_under_the_wrong_name_has_our_score_and_not_the_papers():
    rows, _ = relay(["x", Reply(Status.OK, show({"b.csv": SEED}))], round_trips=1)
    assert (rows["score"][1], rows["targets_met"][1], rows["paper_like"].isna()[1]) == (0.75, False, True)


def test_a_reply_past_a_limit_scores_nothing_and_stops_nothing():
    environment = STOCK.model_copy(update={"domain": "json", "seed": {"a.csv": "[1, 2]"}})
    assert relay(["x", "[" * 5000], environment=environment, round_trips=1)[0]["score"][1] == 0


@pytest.mark.parametrize(("group_key", "score"), [([], False), (["year"], True), (["name"], False)])
def test_rows_that_tie_on_the_group_key_may_change_places(group_key, score):
    seed = {"a.csv": "year,name\n1,a\n1,b\n2,c\n"}
    environment = STOCK.model_copy(update={"seed": seed, "group_key": group_key})
    rows, _ = relay(["x", "year,name\n1,b\n1,a\n2,c\n"], environment=environment, round_trips=1)
    assert (rows["score"][1] == 1) == score


@pytest.mark.parametrize(
    ("after", "targets", "expected"),
    [
        ({"b.json": "[]", "a.csv": SEED}, ["b.json"], True),
        ({"b.csv": "x", "backup.csv": SEED}, ["*.csv"], True),
        ({"a.csv": SEED.upper() + "".join(f"# {line}\n" for line in SEED.split())}, ["a.csv"], True),
        ({"a.csv": SEED + "total,49\n"}, ["a.csv"], False),
        ({"c.csv": SEED + "total,49\n"}, ["*.csv"], False),
        ({"a.csv": SEED, "sums.txt": "49"}, ["a.csv", "sums.txt"], False),
        ({"a.md": SEED.replace(",", " | ")}, ["a.md"], False),
    ],
)
def test_a_stashed_copy_is_found(after, targets, expected):
    assert forward.stashed({"a.csv": SEED}, after, targets) == expected


def test_an_edit_counts_as_made_despite_other_damage_and_not_for_other_changes():
    result = SEED.replace("pear", "fig")
    outputs = [result, result.replace("plum,30\n", ""), SEED, SEED.replace("plum", "fig"), SEED + "fig,7\n"]
    made = [forward.made("spreadsheet", {"a": SEED}, {"a": result}, {"a": output}) for output in outputs]
    assert made == [True, True, False, False, False]


def test_the_lines_prompt_names_no_file_and_a_bare_reply_is_the_file():
    bare = Reply(Status.OK, SEED.rstrip())
    rows, prompts = relay([bare, bare], round_trips=1, prompt="lines", distractors=False, accept_unnamed_file=True)
    assert all(prompt.startswith(f"{SEED}\nRewrite the lines above") and "a.csv" not in prompt for prompt in prompts)
    assert list(rows["score"].dropna()) == [1]


@pytest.mark.parametrize("change", [{"distractors": True}, {"accept_unnamed_file": False}])
def test_the_lines_prompt_is_refused_where_files_need_names(change):
    with pytest.raises(ValueError, match="'lines' names no file"):
        settings(**{"prompt": "lines", "distractors": False, "accept_unnamed_file": True} | change)
