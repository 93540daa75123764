"""The estimates of the relay of images. The independent unit is the photograph."""

import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.delegate.image_settings import CONTROLS
from llm_decay.models.statuses import status_shares
from llm_decay.stats.grouping import per_group
from llm_decay.stats.means import mean

_RELAY = ["model", "kind", "photograph"]
_MEASURES = ["score", "ssim", "histogram", "pixels"]


def analyse_images(steps: pd.DataFrame) -> Tables:
    relays = _relays(steps)
    measures = relays.melt(["model", "control", "photograph", "interaction"], _MEASURES, "measure")
    return {
        "delegate_image_relays": relays,
        "delegate_images": per_group(
            measures, ["model", "control", "measure", "interaction"], lambda cell: mean(cell["value"]).columns()
        ),
        "delegate_image_statuses": status_shares(steps, ["model"]),
    }


def _relays(steps: pd.DataFrame) -> pd.DataFrame:
    """A relay that has ended keeps its last score, as with documents. `running` says whether it has not."""
    ends = pd.DataFrame({"interaction": range(2, 2 * steps["round_trips"].max() + 1, 2)})
    relays = steps[_RELAY].drop_duplicates().merge(ends, how="cross")
    relays = relays.merge(steps[[*_RELAY, "interaction", *_MEASURES]], how="left")
    running = relays["score"].notna()
    relays[_MEASURES] = relays.groupby(_RELAY)[_MEASURES].ffill()
    return relays.assign(control=relays["kind"].isin(CONTROLS), running=running)
