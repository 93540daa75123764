"""Which figures a set of arms gives. The plan and the analysis both ask here, so they cannot disagree."""

from collections.abc import Iterable

# A group and a task: the figures that show such an arm.
_FIGURES = {
    ("main", "addition"): ["digits", "error_shapes"],
    ("ablation", "addition"): ["ablation"],
    ("control", "addition"): ["controls"],
    ("scratchpad", "addition"): ["controls"],
    ("order", "addition"): ["order", "order_losses"],
    ("main", "multiplication"): ["multiplication"],
    ("control", "multiplication"): ["multiplication"],
    ("main", "comparison"): ["comparison"],
    ("control", "comparison"): ["comparison"],
    ("main", "sorting"): ["subskills", "mixing", "shift"],
    ("control", "sorting"): ["uniform"],
}


def figures_of(arms: Iterable[tuple[str, str]]) -> list[str]:
    return sorted({figure for arm in arms for figure in _FIGURES[arm]})
