"""A pilot keeps its verdicts. Once the run that it sized is whole, that run's count in their place."""

from collections.abc import Sequence

import pandas as pd

from llm_decay.audit.claims import Paper
from llm_decay.audit.evidence import PublishedRun


def with_pilots(verdicts: pd.DataFrame, papers: Sequence[Paper], runs: Sequence[PublishedRun]) -> pd.DataFrame:
    """`pilot_for` names the later run, once all of that is published."""
    whole = {
        (part.analysis.study, run.manifest.run)
        for run in runs
        for part in run.manifest.parts
        if not part.progress or part.progress.is_whole
    }
    later = {
        (paper.study, pilot): run
        for paper in papers
        for pilot, run in paper.pilots.items()
        if (paper.study, run) in whole
    }
    return verdicts.assign(pilot_for=[later.get(key) for key in zip(verdicts["study"], verdicts["run"], strict=True)])


def counted(verdicts: pd.DataFrame) -> pd.DataFrame:
    """All but a pilot's verdicts on the claims that its later run has a row for."""
    if "pilot_for" not in verdicts:
        return verdicts
    made = pd.MultiIndex.from_frame(verdicts[["study", "claim", "run"]].dropna())
    return verdicts[~pd.MultiIndex.from_frame(verdicts[["study", "claim", "pilot_for"]]).isin(made)]
