"""The null of what we count in the authors' control set. The tests of our own runs use the common nulls."""

from llm_decay.brainrot.analyse.reanalysis import STATED_CUT
from llm_decay.stats.nulls import Hypothesis, Null, World


def _other_tweets(hypothesis: Hypothesis) -> World:
    lengths = hypothesis.tables["brainrot_lengths"]
    total = int(lengths["tweets"].sum())
    shares = lengths["tweets"].to_numpy() / total
    return lambda random: hypothesis.under(brainrot_lengths=lengths.assign(tweets=random.multinomial(total, shares)))


def _lower_cut(hypothesis: Hypothesis) -> World:
    lengths = hypothesis.tables["brainrot_lengths"]
    above = lengths["tokens"] - lengths.loc[lengths["tweets"] > 0, "tokens"].min()
    return lambda random: hypothesis.under(
        brainrot_lengths=lengths.assign(tokens=above + random.randint(1, STATED_CUT + 1))
    )


NULLS = {
    "lower cut": Null(
        "every tweet is shifted in length, so that the shortest is at or below the paper's cut",
        ("brainrot_checks",),
        _lower_cut,
    ),
    "other tweets": Null(
        "the file holds as many other tweets, with lengths drawn from those of its own",
        ("brainrot_checks",),
        _other_tweets,
    ),
}
