"""The null of what we count in the authors' control set. The tests of our own runs use the common nulls."""

from llm_decay.stats.nulls import Hypothesis, Null, World


def _other_tweets(hypothesis: Hypothesis) -> World:
    lengths = hypothesis.tables["brainrot_lengths"]
    total = int(lengths["tweets"].sum())
    shares = lengths["tweets"].to_numpy() / total
    return lambda random: hypothesis.under(brainrot_lengths=lengths.assign(tweets=random.multinomial(total, shares)))


NULLS = {
    "other tweets": Null(
        "the file holds as many other tweets, with lengths drawn from those of its own",
        ("brainrot_checks",),
        _other_tweets,
    )
}
