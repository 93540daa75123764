import re

import pytest

from llm_decay import api
from llm_decay.core.layout import WORKFLOW


def test_the_manuals_examples_give_what_it_says():
    code = "\n".join(re.findall(r"(?s)```python\n(.*?)```", (WORKFLOW / "docs" / "python.md").read_text()))
    checked, count = re.subn(r"(?m)^(.*)  # = (.*)$", r"assert (\1) == (\2), (\1)", code)
    exec(checked, {})
    assert count == 5


def test_chains_that_share_a_start_count_once():
    chains = [[1, 2], [1, 3], [2, 2], [2, 4], [5, 3], [9, float("nan")]]
    fit = api.fit_attractor(chains, list("aabbcd"))
    assert (fit["starts"], fit["chains"]) == (3, 5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: api.fit_attractor([["a text", "another"]]), "Score its texts first"),
        (lambda: api.fit_attractor([1, 2, 3]), "at least one generation"),
        (lambda: api.fit_attractor([[1, 2], [1, 2, 3]]), "differ in length"),
        (lambda: api.fit_attractor([[1, 2]], ["a", "b"]), "Give one for each"),
        (lambda: api.score_texts(["a", float("nan")], ["length"]), "Text 2 is nan"),
        (lambda: api.diff_documents("absent.csv", "other.csv"), "Cannot read absent.csv"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, message):
    with pytest.raises(api.UserError, match=message):
        call()
