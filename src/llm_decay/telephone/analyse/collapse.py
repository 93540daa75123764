"""Chains that go wrong: floods of hashtags, loops, refusals, and replies that hit the cap on length."""

import pandas as pd

from llm_decay.models.statuses import status_shares
from llm_decay.telephone.analyse.cells import ARM
from llm_decay.telephone.score.properties import properties_in

_GROUP = ["model", "experiment", "arm", "task"]
_CHAIN = [*_GROUP, "start", "repeat"]


def statuses_table(texts: pd.DataFrame) -> pd.DataFrame:
    """Shares of replies by status, then shares of chains. A share is blank where the texts are not at hand."""
    last = texts.groupby(texts["experiment"] == "long")["generation"].transform("max")
    flags = {
        "chains_complete": (texts["generation"] == last) & texts["length"].notna(),
        "chains_with_cut_off": texts["status"] == "cut off",
        "chains_with_refusal": texts["refusal"].astype(float),
        "chains_collapsed": texts["collapsed"].astype(float),
    }
    chains = texts[_CHAIN].assign(**flags).groupby(_CHAIN).max().groupby(_GROUP).mean()
    return status_shares(texts, [*ARM, "task"]).join(chains, on=_GROUP)


def collapse_table(texts: pd.DataFrame) -> pd.DataFrame:
    """By generation: shares of texts, then the chain with the most hashtags in one text (or else the longest)."""
    rows = texts[texts["experiment"].isin(["main", "base"])].sort_values([*_CHAIN, "generation"])
    scores = properties_in(texts)
    flags = {
        "collapsed": rows["collapsed"].astype(float),
        "looping": (rows[scores] == rows.groupby(_CHAIN)[scores].shift()).all(axis=1),
        "cut_off": rows["status"] == "cut off",
    }
    generations = rows[[*_GROUP, "generation"]].assign(**flags).groupby([*_GROUP, "generation"])
    shares = generations.mean().assign(n=generations.size()).reset_index()
    written = rows[(rows["generation"] > 0) & rows["hashtags"].notna()]
    worst = written.sort_values(["hashtags", "raw_length"], kind="stable").groupby(_GROUP).tail(1)[_CHAIN]
    shown = rows.merge(worst)[[*_CHAIN, "generation", "raw_length", "hashtags"]]
    return shares.merge(shown, how="left")


def replies_table(texts: pd.DataFrame) -> pd.DataFrame:
    """For each arm and starting text, the shares of replies that copy their input, hit the cap, or do neither."""
    texts = texts.sort_values("generation", kind="stable")
    copied = texts["sha256"] == texts.groupby([*ARM, "task", "start", "repeat"])["sha256"].shift()
    cut_off = texts["status"] == "cut off"
    flags = texts[[*ARM, "task", "start"]].assign(copied=copied, cut_off=cut_off, neither=~(copied | cut_off))
    return flags[texts["generation"] > 0].groupby([*ARM, "task", "start"], as_index=False).mean()
