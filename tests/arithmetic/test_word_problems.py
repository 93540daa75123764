import math
from pathlib import Path

import pytest

from llm_decay.arithmetic.prepare.word_problems import final_number, load_templates
from llm_decay.arithmetic.score.grading import mark_reply
from llm_decay.core.errors import UserError
from llm_decay.core.layout import PACKAGE

TEMPLATES = {template.name: template for template in load_templates(PACKAGE / "data" / "word_problems.yaml")}


def test_thirty_templates_have_seven_different_whole_answers_each():
    assert len(TEMPLATES) >= 30
    for name, template in TEMPLATES.items():
        answers = [template.answer(clauses) for clauses in range(7)]
        assert len(set(answers)) == 7, name
        assert all(answer > 0 and answer.denominator == 1 for answer in answers), name


def test_a_problem_grows_by_whole_clauses_and_asks_about_the_last():
    stamps = TEMPLATES["stamps"]
    assert (
        stamps.text(1)
        == "Hugo has 6 stamps and Iris has 3 times as many. Jon has 4 more than Iris. How many stamps does Jon have?"
    )
    assert [stamps.answer(clauses) for clauses in range(7)] == [18, 22, 44, 35, 105, 120, 60]


@pytest.mark.parametrize(
    ("reply", "number"),
    [
        ("First 3, then 4. #### 1,234.5 dollars, or 2", 1234.5),
        ("#### 1\n#### $-8", -8),
        ("She owes -$8.", -8),
        ("It is 12. ####", 12),
        ("So 20-8", 8),
        ("Either 1,2 or 3,4", 4),
        ("About .5", 0.5),
        ("No idea", None),
    ],
)
def test_the_final_number(reply, number):
    assert final_number(reply) == number


@pytest.mark.parametrize(
    ("status", "text", "outcome", "correct"),
    [
        ("ok", "#### 38.0", "right", 1),
        ("ok", "#### 29", "dropped", 0),
        ("ok", "#### 53", "repeated", 0),
        ("cut off", "3 times 4 is 12 and", "other", 0),
        ("empty", "", "no number", 0),
        ("failed", "", "not marked", math.nan),
    ],
)
def test_a_reply_is_marked_and_its_slip_named(status, text, outcome, correct):
    row = mark_reply(TEMPLATES["stationery"], {"clauses": 2, "status": status, "text": text})
    assert (row["outcome"], row["correct"], "text" in row) == (outcome, pytest.approx(correct, nan_ok=True), False)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("[[Buy 2 at $3., a]]", "has 2 numbers"),
        ("[[Buy 2., a + b]]", "has 1 numbers"),
        ("[[Buy 2., a ** 9]]", "cannot be worked out"),
        ("[[Buy 2., a / x]]", "cannot be worked out"),
        ("[[Buy 2., 'a(1)']]", "cannot be worked out"),
        ("[[Buy 2.]]", "at least 2 items"),
    ],
)
def test_a_bad_template_names_the_cause(steps, message):
    Path("mine.yaml").write_text(f"- {{name: a, question: 'How many?', steps: {steps}}}\n")
    with pytest.raises(UserError, match=message):
        load_templates(Path("mine.yaml"))
