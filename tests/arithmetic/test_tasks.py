import math
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from llm_decay.arithmetic.prepare.datasets import TASKS, draw_sets, fingerprint, load_sets, save_sets
from llm_decay.arithmetic.prepare.examples import read_number
from llm_decay.arithmetic.prepare.tasks import addition, multiplication, sorting
from llm_decay.arithmetic.run.hyperparameters import Splits, Task
from llm_decay.arithmetic.score.information import information_rows, information_slots
from llm_decay.core.errors import UserError
from sums import hparams, paper, tokens

SORTING = Task("sorting")


def texts(task, examples):
    return examples.texts(TASKS[task.name].vocabulary(task))


def numbers(task, examples):
    return [list(map(int, re.findall(r"\d+", re.split("[=#]", text)[0]))) for text in texts(task, examples)]


def sets_of(task, train=6000, **changes):
    return draw_sets(task, Splits(**{"train": train, "test": 50, "seed": 0, "special": 400} | changes))


def marks(task, test, examples, *written):
    return {
        grade.measure: grade.errors for grade in TASKS[task.name].grade(task, test, examples, tokens(task, *written))
    }


@pytest.mark.parametrize(
    ("changes", "long", "short"),
    [
        ({}, "58+407+912+263=1640$", "0+1+2+30=33$"),
        ({"format": "reversed"}, "58+407+912+263=0461$", "0+1+2+30=33$"),
        ({"format": "2143"}, "58+407+912+263=6104$", "0+1+2+30=0033$"),
        ({"format": "2341"}, "58+407+912+263=6401$", "0+1+2+30=0330$"),
        ({"prompt": "padded"}, "058407912263=1640$", "000001002030=33$"),
        (
            {"scratchpad": "D"},
            "58+407+912+263=100(0+4+9+2)+10(5+0+1+6)+1(8+7+2+3)=1640$",
            "0+1+2+30=100(0+0+0+0)+10(0+0+0+3)+1(0+1+2+0)=33$",
        ),
        (
            {"scratchpad": "D+A"},
            "58+407+912+263=100(0+4+9+2)+10(5+0+1+6)+1(8+7+2+3)=100(15)+10(12)+1(20)=1640$",
            "0+1+2+30=100(0+0+0+0)+10(0+0+0+3)+1(0+1+2+0)=100(0)+10(3)+1(3)=33$",
        ),
    ],
)
def test_sums_are_written_and_read_back_in_every_format(changes, long, short):
    task = Task(**changes)
    sums = addition.encode(task, np.array([[58, 407, 912, 263], [0, 1, 2, 30]]))
    assert texts(task, sums) == [long, short]
    assert sums.tokens[0, sums.slots[0]].tolist() == [1, 6, 4, 0]
    assert addition.read_sums(task, sums.answers()).tolist() == [[0, 1, 6, 4, 0], [0, 0, 0, 3, 3]]


@given(st.text("0123456789$+", min_size=1, max_size=8), st.booleans())
def test_output_is_read_as_the_paper_reads_it(text, reverse):
    cut = text.partition("$")[0]
    wanted = int(cut[:: -1 if reverse else 1]) if cut.isdigit() else 0
    assert read_number(tokens(Task(), text), 4, reverse).tolist() == [
        [wanted > 9999, *map(int, f"{wanted % 10000:04}")]
    ]
    last = int([0, *re.findall(r"\d+", cut)][-1])
    assert read_number(tokens(Task(), text), 8, last_only=True).tolist() == [[0, *map(int, f"{last:08}")]]


@pytest.mark.parametrize(("format", "written"), [("plain", "1650$"), ("reversed", "0561$"), ("3412", "5016$")])
def test_an_error_is_charged_to_its_own_place(format, written):
    task = Task(format=format)
    sums = addition.encode(task, np.array([[58, 407, 912, 263]]))
    assert marks(task, "test", sums, written) == {"thousands": 0, "hundreds": 0, "tens": 1, "units": 0, "all": 1}
    assert [(row["sum"], row["squares"]) for row in addition.histograms(task, sums, tokens(task, written))] == [
        (-10, 100)
    ] * 3


def test_a_randomised_digit_tells_nothing_leaves_the_rest_and_is_not_marked():
    task = Task(format="reversed", randomised="thousands")
    sums = sets_of(task)["train"]
    totals, written = sums.operands.sum(axis=1), np.take_along_axis(sums.tokens, sums.slots, axis=1)
    assert (totals.min() >= 100, (written[:, 1:] @ [100, 10, 1] == totals % 1000).all()) == (True, True)
    assert np.bincount(written[:, 0]) / len(sums) == pytest.approx([0.25] * 4, abs=0.03)
    assert abs(np.corrcoef(written[:, 0], totals)[0, 1]) < 0.05
    assert marks(task, "test", sums[:1], f"{totals[0] % 1000:03}"[::-1] + "9$")["all"] == 0


def test_a_given_scratchpad_leaves_only_the_sum_to_write():
    task = Task(scratchpad="D+A")
    given = sets_of(task, 10)["given scratchpad"]
    assert [text[at:] for text, at in zip(texts(task, given), given.answer_at, strict=True)] == [
        f"{total}$" for total in given.operands.sum(axis=1)
    ]


@pytest.mark.parametrize("format", ["plain", "reversed"])
def test_products_are_right_and_long_factors_are_commoner(format):
    task = Task("multiplication", format)
    found = [
        re.fullmatch(r"(0|[1-9]\d*)\*(\d)=(\d+)\$", text).groups()
        for text in texts(task, sets_of(task, disjoint=False)["train"])
    ]
    assert all(str(int(a) * int(b))[:: -1 if format == "reversed" else 1] == c for a, b, c in found)
    assert np.mean([len(a) for a, _, _ in found]) == pytest.approx(sum(n * n for n in range(41)) / 820, abs=0.4)


def test_a_products_errors_are_told_by_place_within_it_and_by_length():
    task = Task("multiplication", "reversed", digits=6)
    product = multiplication.encode(task, np.array([[0, 0, 4, 8, 2, 1]], np.uint8), np.array([7], np.uint8))
    assert (texts(task, product), product.tokens[0, product.slots[0, -3:]].tolist()) == (["4821*7=74733$"], [3, 3, 7])
    wrong = {name for name, errors in marks(task, "test", product, "74933$").items() if errors}
    assert wrong == {"place 2", "middle", "all", "length 4"}


def test_comparisons_are_right_and_each_set_shares_what_it_says():
    task = Task("comparison")
    sets, same = sets_of(task, disjoint=False), {}
    for name, examples in sets.items():
        pairs = numbers(task, examples)
        assert [text[-2] for text in texts(task, examples)] == [
            "<" if a < b else ">" if a > b else "=" for a, b in pairs
        ]
        assert np.min(pairs) >= 1000
        same[name] = np.mean([[x == y for x, y in zip(str(a), str(b), strict=True)] for a, b in pairs], axis=0).tolist()
    assert (same["only thousands"], same["only tens"]) == ([0, 1, 1, 1], [1, 1, 0, 1])
    assert same["2 shared"] == pytest.approx([1, 1, 0.1, 0.1], abs=0.05)
    assert same["1 shared, next differs"][:2] == [1, 0]
    assert same["train"] == pytest.approx([0.8 + 0.2 / 9, 0.64, 0.46, 0.28], abs=0.03)


def test_lists_are_sorted_and_doubly_balanced():
    sets = sets_of(SORTING)
    for examples in sets.values():
        answers = [",".join(map(str, sorted(row))) + "$" for row in numbers(SORTING, examples)]
        assert [text.partition("=")[2] for text in texts(SORTING, examples)] == answers
    lists = [list(map(str, row)) for row in numbers(SORTING, sets["train"])]
    assert np.mean([len(number) for row in lists for number in row]) == pytest.approx(3.5, abs=0.02)
    shared = Counter(sum(len({number[:n] for number in row}) == 1 for n in (1, 2)) for row in lists)
    assert [shared[n] / len(lists) for n in range(3)] == pytest.approx([1 / 3] * 3, abs=0.03)


def test_the_special_lists_are_what_they_say():
    lists = {name: [list(map(str, row)) for row in numbers(SORTING, one)] for name, one in sets_of(SORTING, 10).items()}
    for name, kind in sorting.MIXING.items():
        assert {((b[1] < c[1]) == (b[3] < c[3]), b[0] == c[0], b[2] == c[2]) for _, b, c, _ in lists[name]} == {kind}
        assert all(b[1] != c[1] and b[3] != c[3] for _, b, c, _ in lists[name])
    for rank in (1, 2, 3):
        assert {len({number[:rank] for number in row}) for row in lists[f"digit {rank + 1}"]} == {1}
        assert len({list(map(len, row)).index(4) for row in lists[f"shift {rank}"]}) == 4
        for *short, long in (sorted(row, key=int) for row in lists[f"shift {rank}"]):
            assert (list(map(len, short)), len(long), len({n[: rank - 1] for n in [*short, long]})) == ([3] * 3, 4, 1)
            assert long[rank - 1] < "5" <= min(number[rank - 1] for number in short)
            assert rank == 1 or len(set(short)) == 3
    assert {tuple(sorted(map(len, row))) for row in lists["one of each length"]} == {(1, 2, 3, 4)}


@pytest.mark.parametrize(
    ("middle", "written", "kind"),
    [
        ((3152, 3751), "3151,3752", "swap"),
        ((3152, 3751), "3152,3752", "repeat"),
        ((3152, 3751), "3151,3751", "repeat"),
        ((3162, 3751), "3151,3762", "swap"),
        ((3152, 3751), "3152,3751", None),
        ((3152, 3751), "3751,3152", None),
        ((3152, 3751), "3251,3752", None),
        ((3152, 3751), "31511,3752", None),
    ],
)
def test_swaps_and_repeats(middle, written, kind):
    found = marks(
        SORTING,
        "conflicting, 1 shared",
        sorting.encode(SORTING, np.array([[1000, *middle, 9999]])),
        f"1000,{written},9999$",
    )
    assert [name for name in ("swap", "repeat") if found[name]] == ([kind] if kind else [])


def test_a_subskill_is_marked_apart_from_the_others():
    one = sorting.encode(SORTING, np.array([[784, 796, 798, 7204]]))
    assert marks(SORTING, "test", one, "111,111,111,1111$") == {"all": 1, "length": 0}
    assert marks(SORTING, "test", one, "784,796,798,7204,1$") == {"all": 1, "length": 1}
    assert [marks(SORTING, f"digit {rank}", one, "184,196,198,1204$")[f"digit {rank}"] for rank in (1, 2)] == [1, 0]
    assert [marks(SORTING, "shift 2", one, written)["misled"] for written in ("720,784$", "784,720$")] == [1, 0]


@pytest.mark.parametrize(
    "task",
    [Task(operands=2), Task("multiplication", digits=3), Task("comparison"), SORTING],
    ids=lambda task: task.name,
)
def test_no_held_out_example_is_trained_on(task):
    sets = sets_of(task, 30_000, test=500, validation=500)
    train = set(texts(task, sets["train"]))
    assert len(sets["train"]) == 30_000
    assert not [name for name in sets if name != "train" and train & set(texts(task, sets[name]))]
    if task.name == "addition":
        assert len(train) == 30_000
    elif task != SORTING:
        assert set(texts(task, sets_of(task, 30_000, test=500, disjoint=False)["train"])) & set(
            texts(task, sets["test"])
        )


def test_formats_share_their_sums_and_sets_survive_a_file():
    plain, backwards = (sets_of(Task(format=format), 100) for format in ("plain", "reversed"))
    assert plain["train"].operands.tolist() == backwards["train"].operands.tolist()
    save_sets(plain, Path("sets.npz"))
    assert fingerprint(load_sets(Path("sets.npz"))) == fingerprint(plain) != fingerprint(backwards)


@pytest.mark.parametrize(
    ("task", "train", "message"),
    [
        (Task(operands=2), 999_000, "need 1,004,000 distinct sums"),
        (Task("multiplication", digits=1), 9, "too few distinct"),
    ],
)
def test_more_examples_than_exist_are_refused(task, train, message):
    with pytest.raises(UserError, match=message):
        sets_of(task, train, test=5000)


def test_mutual_information_has_the_exact_values_and_a_blind_model_has_none():
    task = Task(format="reversed")
    sums = addition.draw(task, 1_000_000, np.random.default_rng(0))
    slots = information_slots(task, sums)
    rows = list(information_rows(sums, slots, np.broadcast_to(np.float32(1 / 11), (len(sums), 4, 11))))
    exact = {("thousands", "nothing"): 0.1120, ("hundreds", "next digit"): 0.0331}
    exact |= {("hundreds", "carry"): 0.0240, ("tens", "carry"): 0.0240, ("units", "carry"): 0.0348}
    assert len(rows) == 10
    for row in rows:
        assert (row["data"], row["value"]) == pytest.approx((exact.get((row["place"], row["given"]), 0), 0), abs=0.0012)
        assert math.isclose(row["value"], 0, abs_tol=1e-6)


def test_every_arm_of_the_paper_fits_its_block():
    for arm in paper()["use"]:
        made = hparams(arm)
        assert draw_sets(made.task, made.data)["train"].tokens.shape[1] - 1 <= made.model.block_size, arm
