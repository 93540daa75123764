"""Which arms a config calls for, and which posts each intervention takes."""

from llm_decay.brainrot.prepare.settings import Arm, Kind, Rule
from llm_decay.brainrot.settings import TUNING, Brainrot, Selection


def rule_of(intervention: str, kind: Kind, limits: Selection) -> Rule:
    short, long, popular = limits.junk_shorter_than, limits.control_longer_than, limits.popular_above
    junk, control = {
        "m1": (Rule(shorter_than=short, popular_above=popular), Rule(longer_than=long, popular_up_to=popular)),
        "m2": (Rule(judged="junk"), Rule(judged="control")),
        "length": (Rule(shorter_than=short), Rule(longer_than=long)),
        "popularity": (Rule(popular_above=popular), Rule(popular_up_to=0)),
    }[intervention]
    return junk if kind == "junk" else control


def arms_of(study: Brainrot, model: str, seed: int) -> list[Arm]:
    """The base arm is instruction tuning alone."""
    side, first = study.side, study.interventions[0]
    # Each entry is an experiment and then, as far as they apply, an intervention, junk percent, variant and amount.
    entries: list[tuple[str | int | None, ...]] = [("base",)]
    entries += [("dose", name, percent) for name in study.interventions for percent in study.junk_percents]
    if model in study.side_models():
        entries += [("dose", name, percent) for name in side.ablations for percent in (0, 100)]
        entries += [("forms", first, 100 if form.startswith("junk") else 0, form.split("-")[1]) for form in side.forms]
        if side.untuned:
            entries += [("untuned", None, None, "untuned")]
            entries += [("untuned", first, percent, "untuned") for percent in study.junk_percents]
        remedies = {TUNING: side.washout.instructions, **side.washout.clean}
        entries += [("washout", first, 100, name, amount) for name, amounts in remedies.items() for amount in amounts]
    fields = ("experiment", "intervention", "junk_percent", "variant", "amount")
    return [
        Arm.model_validate({"model": model, "seed": seed, **dict(zip(fields, entry, strict=False))})
        for entry in dict.fromkeys(entries)
    ]
