"""Reads the authors' release into rows like ours, and summarises them. No row or text of theirs is written."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.step import Step
from llm_decay.core.tables import write_tables
from llm_decay.telephone.analyse.summaries import summarise
from llm_decay.telephone.run.settings import Collapse
from llm_decay.telephone.score.flags import count_hashtags, opens_with_refusal, without_hashtags
from llm_decay.telephone.score.pickles import unpickle_numbers
from llm_decay.telephone.score.properties import PAPER_PROPERTIES
from llm_decay.telephone.score.release_names import arm_of

# The folders seed_<n> of the chains, in the order of the rows of every file of scores.
SEEDS = (2, 5, 4, 3, 1)
_QUANTITIES = ("strength", "position")


def summarise_release(scores: Path, chains: Path, settings: Collapse, step: Step) -> None:
    """Write our summaries of the authors' scores, and the attractors that they stored."""
    texts = read_release(scores, chains, settings)
    write_tables(summarise(texts) | {"telephone_stored": pd.DataFrame(stored_attractors(chains))}, step.out)
    step.facts |= {"texts": len(texts), "texts_read": int(texts["hashtags"].count())}


def read_release(scores: Path, chains: Path, settings: Collapse) -> pd.DataFrame:
    """A row for each text. Only the main runs' chains are read, so the others have no hashtags or refusals."""
    stories = json.loads((chains / "llm_culture/data/parameters/stories.json").read_bytes())
    starts = {story["name"]: story["prompt"] for story in stories}
    pieces = []
    for path in sorted(scores.glob("Results/*/*/length/*.pkl")):
        run, task, start = path.parts[-4], path.parts[-3], path.stem
        values = {name: _numbers(path.parent.with_name(name) / path.name) for name in PAPER_PROPERTIES}
        # The release's lengths start at generation 1.
        values["length"] = np.insert(values["length"], 0, len(starts[start]), axis=1)
        rows = pd.DataFrame({name: array.ravel() for name, array in values.items()})
        rows["repeat"], rows["generation"] = (
            np.repeat(SEEDS, n := values["length"].shape[1]),
            np.tile(range(n), len(SEEDS)),
        )
        blank = rows["length"] == 0
        if (arm := arm_of(run))["experiment"] == "main":
            rows = rows.join(_flags(chains / "Results" / run / task / start, rows))
            blank = rows.pop("blank")
        status = np.where(rows["generation"] == 0, "start", np.where(blank, "empty", "ok"))
        pieces.append(rows.assign(**arm, task=task, start=start, status=status))
    texts = pd.concat(pieces, ignore_index=True)
    return texts.assign(
        collapsed=(texts["hashtags"] >= settings.hashtags).astype(float).where(texts["hashtags"].notna())
    )


def _numbers(path: Path) -> Any:
    return np.array(unpickle_numbers(path.read_bytes(), path.name), dtype=float)


def _flags(folder: Path, rows: pd.DataFrame) -> pd.DataFrame:
    """What only the texts can tell. Their lengths prove that they are the chains that were scored."""
    found = []
    for seed in SEEDS:
        chain = json.loads((folder / f"seed_{seed}" / "output0.json").read_bytes())
        for generation, text in enumerate([chain["initial_story"], *(step[0] for step in chain["stories"])]):
            scored = without_hashtags(text) if generation else text
            refusal = float(generation > 0 and opens_with_refusal(text))
            found.append((len(scored), len(text), count_hashtags(text), refusal, not scored.strip()))
    flags = pd.DataFrame(found, columns=["length", "raw_length", "hashtags", "refusal", "blank"])
    if list(flags.pop("length")) != list(rows["length"]):
        raise UserError(f"The chains in {folder} do not have the lengths that are stored for them. Fetch both again.")
    return flags


def stored_attractors(chains: Path) -> Iterator[dict[str, Any]]:
    """Those of the main runs and of the other temperatures. The base models' are in an archive that we lack."""
    paths = {name: chains / f"plots/Results/processed_data/all_attr_{name}s.pkl" for name in _QUANTITIES}
    main = {name: unpickle_numbers(path.read_bytes(), path.name) for name, path in paths.items()}
    with zipfile.ZipFile(chains / "Results/data-for-plotting-temperature/all_data.pkl.zip") as archive:
        heated = unpickle_numbers(archive.read("all_data.pkl"), "all_data.pkl")["plot_attractors"]
    for name in PAPER_PROPERTIES:
        strengths, positions = (main[one][name] | heated[f"attractor_{name}_{one}"] for one in _QUANTITIES)
        # The run at 0.8 is a copy of a main run.
        for run in (run for run in strengths if not run.endswith("_Temp0.8")):
            for task in strengths[run]:
                stored = {
                    "stored_strength": float(strengths[run][task]),
                    "stored_position": float(positions[run][task]),
                }
                yield {"model": run, "task": task, "property": name, **stored}
