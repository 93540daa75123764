from decimal import Decimal

import pandas as pd
import pytest

from llm_decay.core.layout import PACKAGE
from llm_decay.telephone.score.entities import entity_counts, names_in, numbers_in
from llm_decay.telephone.score.meaning import retention


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1,200 or 1.2 thousand or one thousand two hundred", ["1200"]),
        ("Twenty-five, then two hundred and six.", ["25", "206"]),
        ("rooms 4, 5 and 6; 3.50 euros; the 21st", ["4", "5", "6", "3.5", "21"]),
        ("two and three, five six, a dozen, a million", ["2", "3", "5", "6", "12", "1000000"]),
        ("two hundred thousand", ["200000"]),
        ("no figure ² here", []),
    ],
)
def test_a_number_is_known_by_its_value(text, numbers):
    assert numbers_in(text) == set(map(Decimal, numbers))


def test_a_capital_marks_a_name_only_inside_a_sentence():
    assert names_in('The ferry left Oban. "Then I saw Mull\'s coast"\nFog came: It hid Tromsø') == {
        "oban",
        "mull",
        "tromsø",
    }


def test_names_and_numbers_are_kept_or_invented():
    counts = entity_counts(
        "One ferry took 12 cars and 80 people from Oban to Mull.", "Oban sent twelve cars and 8 to Skye."
    )
    assert list(counts.values()) == [2, 1, 1, 2, 1, 1]


def test_every_text_for_counting_them_has_several_of_each():
    texts = pd.read_csv(PACKAGE / "data" / "entity_texts.csv")["text"]
    assert (texts.map(names_in).map(len).min(), texts.map(numbers_in).map(len).min()) == (2, 2)


def test_a_copy_of_any_earlier_text_and_a_loop_are_flagged():
    texts = ["The cat sat.", "the cat  sat", "A cat was sitting.", "The cat sat!", "so it goes on " * 5, ""]
    labels = dict.fromkeys(["model", "experiment", "arm", "task", "start", "repeat"], "x")
    links = pd.DataFrame({**labels, "generation": range(6), "text": texts, "usable": [True] * 5 + [False]})
    rows = retention(links[::-1])
    assert (list(rows["copied"]), list(rows["loops"])) == ([0, 1, 0, 1, 0], [0, 0, 0, 0, 1])
