# DELEGATE-52.

ENVIRONMENTS = "delegate_environments delegate_generate"


# Seed documents, their edits and their distractors.
use rule tokenizer_step as delegate_environments with:
    input:
        reads(dataset="fetch"),
    output:
        **writes("delegate/environments", "environments.jsonl"),


# Small environments, whose forward results are known.
use rule light_step as delegate_generate with:
    output:
        **writes("delegate/generate", "environments.jsonl"),


# Calls, tokens and dollars, before the first call.
use rule light_step as delegate_estimate with:
    input:
        reads(environments=ENVIRONMENTS),
    output:
        **writes("delegate/estimate", "cost.csv"),


# The relays of an editor that does nothing.
use rule light_step as delegate_baseline with:
    input:
        reads(environments=ENVIRONMENTS),
    output:
        **writes("delegate/baseline", "relays.jsonl"),


# Every file that one model writes.
use rule model_step as delegate_relays with:
    input:
        reads(weights="fetch brainrot_tune", environments=ENVIRONMENTS),
    output:
        **writes("delegate/relays", "relays.jsonl"),


# A row for each interaction, scored against the seed.
use rule light_step as delegate_score with:
    input:
        reads(relays="delegate_baseline delegate_relays", environments=ENVIRONMENTS),
    output:
        **writes("delegate/score", "delegate_steps.csv", "delegate_documents.csv"),


# What each environment's own tests say, inside the sandbox.
use rule light_step as delegate_behaviour with:
    input:
        reads(relays="delegate_baseline delegate_relays", environments=ENVIRONMENTS),
    output:
        **writes("delegate/behaviour", "delegate_behaviour.csv"),


# Compliance, kinds of failure, likeness, and the quality of fiction.
use rule model_step as delegate_judge with:
    input:
        reads(weights="fetch", scores="delegate_score", relays="delegate_relays", environments=ENVIRONMENTS),
    output:
        **writes("delegate/judge", "delegate_judgements.csv"),


# One editor's relay of one photograph, scored.
use rule model_step as delegate_images with:
    input:
        reads(weights="fetch", edits="fetch"),
    output:
        **writes("delegate/images", "delegate_image_steps.csv", "instructions.jsonl", "contact_sheet.jpg"),
    conda:
        IMAGES_ENV
    params:
        python=graph.model_python(STEP, IMAGES_PYTHON),


rule delegate_cost:
    """The delegate study's calls, tokens and dollars, without any call."""
    input:
        delegate_cost,
