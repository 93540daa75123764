# The telephone game. Its reanalysis goes from the authors' files through release to bayes.


# Starting texts from one corpus, spread over each property.
use rule model_step as telephone_span with:
    input:
        reads(corpus="fetch", toxicity="fetch"),
    output:
        **writes("telephone/span", "starts.jsonl"),


# The starting texts.
use rule tokenizer_step as telephone_starts with:
    input:
        reads(texts="fetch", drawn="telephone_span"),
    output:
        **writes("telephone/starts", "starts.jsonl"),


# Every text that one model writes.
use rule model_step as telephone_chains with:
    input:
        reads(weights="fetch brainrot_tune", starts="telephone_starts", more="telephone_starts"),
    output:
        **writes("telephone/chains", "chains.jsonl"),


# Chains in which two models take turns.
use rule model_step as telephone_mixed with:
    input:
        reads(starts="telephone_starts", first="fetch brainrot_tune", second="fetch brainrot_tune"),
    output:
        **writes("telephone/mixed", "chains.jsonl"),


# A row for each text, with its properties.
use rule model_step as telephone_score with:
    input:
        reads(chains="telephone_chains telephone_mixed", toxicity="fetch"),
    output:
        **writes("telephone/score", "telephone_texts.csv"),


# How alike the chains are in meaning, at their start and their end.
use rule model_step as telephone_similarity with:
    input:
        reads(chains="telephone_chains", embedder="fetch"),
    output:
        **writes("telephone/similarity", "telephone_pairs.csv"),


# How much of its starting text's meaning each text keeps.
use rule model_step as telephone_meaning with:
    input:
        reads(chains="telephone_chains telephone_mixed", embedder="fetch"),
    output:
        **writes("telephone/meaning", "telephone_meanings.csv"),


# Our summaries of the authors' scores.
use rule light_step as telephone_release with:
    input:
        reads(scores="fetch", chains="fetch"),
    output:
        **writes("telephone/release", "telephone_*.csv"),


# The posteriors of the additive models.
use rule bayes_step as telephone_bayes with:
    input:
        reads(scored="telephone_score", release="telephone_release"),
    output:
        **writes("telephone/bayes", "telephone_posterior.csv"),
