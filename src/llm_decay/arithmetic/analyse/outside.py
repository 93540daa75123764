"""The tables that claims read, from scores that other code wrote."""

import math
from collections.abc import Hashable

import pandas as pd

from llm_decay.arithmetic.analyse.estimates import per_seed_tables
from llm_decay.arithmetic.analyse.milestones import learned_table, order_table
from llm_decay.arithmetic.run.hyperparameters import PLACES, hyperparameters_of
from llm_decay.core.errors import UserError
from llm_decay.core.layout import CONFIG
from llm_decay.core.merging import merged, scale_layers
from llm_decay.core.settings import read_yaml
from llm_decay.core.tables import Tables
from llm_decay.outside.layout import LABEL, NAME, NUMBER, SHARE, STATUS, UNNAMED, WHOLE, Column, Layout, Scores, filled

_ARM = dict.fromkeys(["group", "task", "format", "prompt", "optimiser"], NAME) | {"layers": WHOLE}
_NATS = Column("number", 0)
LAYOUTS = [
    Layout(
        "arithmetic_errors",
        dict.fromkeys(["arm", "test", "measure"], NAME)
        | dict.fromkeys(["step", "errors", "examples"], WHOLE)
        | {"seed": LABEL, "loss": _NATS, "chance": NUMBER}
        | _ARM,
        needed=("step", "measure", "errors", "examples"),
        key=("arm", "seed", "step", "test", "measure"),
        defaults={"arm": UNNAMED, "seed": 0, "test": "test"},
    ),
    Layout(
        "arithmetic_answers",
        {"model": NAME, "item": NAME, "clauses": WHOLE, "correct": SHARE, "status": STATUS},
        needed=("clauses", "item", "correct"),
        key=("model", "item", "clauses"),
        defaults={"model": UNNAMED},
    ),
]
_NO_LOSS = "When a digit is learned is told by its loss, so it needs the columns loss and chance."


def analyse(rows: Tables) -> Scores:
    scores = Scores(dict(rows))
    if "arithmetic_errors" not in rows:
        return scores
    errors = _with_arms(rows["arithmetic_errors"], scores.notes)
    if len(over := errors[errors["errors"] > errors["examples"]]):
        row = over.iloc[0]
        raise UserError(
            f"The arm {row['arm']} has {row['errors']:g} errors in {row['examples']:g} examples at step {row['step']}. "
            "Give counts, not percentages."
        )
    loss = filled(errors, "loss", math.nan)
    errors = errors.assign(loss=loss, chance=filled(errors, "chance", math.nan).where(loss.notna()))
    errors = scores.tables["arithmetic_errors"] = errors.assign(
        examples=errors["examples"].where(errors["errors"].notna())
    )
    errors = errors[errors["examples"] > 0].sort_values("step", kind="stable")
    budget = errors.groupby(["arm", "seed"])["step"].transform("max")
    graded = errors.assign(error=errors["errors"] / errors["examples"], budget=budget)
    made = per_seed_tables(graded) | {"learned": (learned := learned_table(graded))}
    if learned.empty:
        scores.lacking = dict.fromkeys(["arithmetic_learned", "arithmetic_order"], _NO_LOSS)
    elif set(PLACES) <= set(learned.loc[learned["group"] == "order", "place"]):
        made["order"] = order_table(learned.merge(graded[["arm", "seed", "budget"]].drop_duplicates()))
    scores.tables |= {f"arithmetic_{name}": table for name, table in made.items() if len(table)}
    return scores


def _with_arms(errors: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """What the table does not say of an arm comes from our arm of that name, if there is one."""
    config = read_yaml(CONFIG / "config.yaml")
    for layer in scale_layers("order", read_yaml):
        config = merged(config, layer)
    arms: dict[Hashable, tuple[str | int, ...]] = {}
    ours = config["arithmetic"]["arms"]
    for arm, measures in errors.groupby("arm")["measure"]:
        if arm in ours:
            own = hyperparameters_of(config["arithmetic"], str(arm), 0)
            prompt = getattr(own.task, "prompt", UNNAMED)
            arms[arm] = own.group, own.task.name, own.task.format, prompt, own.training.optimiser, own.model.layers
        else:
            arms[arm] = "main", "addition" if measures.isin(PLACES).any() else UNNAMED, UNNAMED, UNNAMED, UNNAMED, 0
    taken = pd.DataFrame.from_dict(arms, "index", columns=list(_ARM))
    if not {"group", "task", "format"} <= set(errors):
        if same := [str(arm) for arm in arms if arm in ours]:
            notes.append(f"Taken to be our arms of those names: {', '.join(same)}.")
        if others := [str(arm) for arm in arms if arm not in ours]:
            notes.append(f"Unless a column says otherwise, taken to be in the group main: {', '.join(others)}.")
    return errors.assign(**{name: filled(errors, name, errors["arm"].map(taken[name])) for name in _ARM})
