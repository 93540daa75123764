"""The arms of our largest published Brain Rot run, which a screened corpus is held against."""

from dataclasses import dataclass
from typing import Any

from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import published_runs
from llm_decay.brainrot.analyse.measures import values_of
from llm_decay.core.errors import UserError
from llm_decay.core.layout import EVIDENCE, WORKFLOW
from llm_decay.core.profile import Interval
from llm_decay.stats.crossed import crossed_mean
from llm_decay.stats.measures import finite

CONTROL, JUNK, MATCHED, PACKED = "m1-0", "m1-100", "m1-100-matched", "m1-100-packed"
NAMES = {
    CONTROL: "control: long tweets",
    JUNK: "junk: short, popular tweets",
    MATCHED: "junk, in larger batches",
    PACKED: "junk, packed",
    "m1-100-joined": "junk, joined into long texts",
    "m1-0-cut": "control, cut short",
    "m1-0-matched": "control, in smaller batches",
}


@dataclass(frozen=True)
class Evidence:
    run: str
    model: str
    protocol: dict[str, Any]
    # By arm: its steps and end tokens in a million tokens.
    rates: dict[str, dict[str, float]]
    # By arm, its loss on web pages minus control's.
    losses: dict[str, Interval]
    # Junk's loss minus that of the same junk in larger batches, and junk's ARC-Easy minus control's.
    of_steps: Interval
    on_arc: Interval


def _size(run: PublishedRun) -> int:
    """0 for a run that is unfinished, or lacks the arms."""
    part = run.part("brainrot")
    if run.manifest.check != "rerun" or not (part and part.config) or part.is_smoke:
        return 0
    protocol = part.config.protocol
    is_fit = (not part.progress or part.progress.is_whole) and "junk-matched" in protocol["side"]["forms"]
    return int(is_fit * len(protocol["seeds"]) * protocol["selection"]["tokens_per_arm"])


def published_evidence() -> Evidence:
    run = max(map(PublishedRun.open, published_runs(WORKFLOW / EVIDENCE)), key=_size, default=None)
    if not (run and _size(run) and (part := run.part("brainrot")) and part.config):
        raise UserError(f"{WORKFLOW / EVIDENCE} has no Brain Rot run to hold a corpus against. Restore it.")
    protocol, values = part.config.protocol, values_of(run.tables)
    model, cards = protocol["models"][0], run.tables["brainrot_cards"]
    sums = cards[cards["model"] == model].groupby("arm")[["optimiser_steps", "texts", "tokens"]].sum()

    def gap(measure: str, plus: str, minus: str, reach: float = 0) -> Interval:
        rows = values[(values["model"] == model) & (values["measure"] == measure)]
        wide = rows.pivot_table("value", ["seed", "item"], "arm")
        return Interval(**finite(crossed_mean((wide[plus] - wide[minus]).unstack("item"), reach).columns()))

    rates = {
        arm: {
            "steps": 1e6 * sums.at[arm, "optimiser_steps"] / sums.at[arm, "tokens"] / protocol["pretraining"]["epochs"],
            "end_tokens": 1e6 * sums.at[arm, "texts"] / sums.at[arm, "tokens"],
        }
        for arm in NAMES
        if arm in sums.index
    }
    losses = {arm: gap("held_out_loss", arm, CONTROL) for arm in rates if arm != CONTROL}
    of_steps, on_arc = gap("held_out_loss", JUNK, MATCHED), gap("arc_easy", JUNK, CONTROL, 100)
    return Evidence(run.folder.name, model, protocol, rates, losses, of_steps, on_arc)
