# Brain Rot: train each arm, then evaluate its checkpoint. Its reanalysis is the rule brainrot_release.


# A judge's labels for M2.
use rule model_step as brainrot_label with:
    input:
        reads(weights="fetch", corpus="fetch", reference="fetch"),
    output:
        **writes("brainrot/label", "junk.jsonl", "control.jsonl", "brainrot_labels.csv"),


# One pool of junk or control posts, counted in the model's tokens.
use rule tokenizer_step as brainrot_select with:
    input:
        reads(corpus="fetch brainrot_label", weights="fetch"),
    output:
        **writes("brainrot/select", "posts.jsonl", "joints.json"),


# One arm's texts, with its data card.
use rule light_step as brainrot_mix with:
    input:
        reads(junk="brainrot_select", control="brainrot_select"),
    output:
        **writes("brainrot/mix", "texts.jsonl", "batching.json", "brainrot_cards.csv"),


# A checkpoint after continual pre-training.
use rule model_step as brainrot_pretrain with:
    input:
        reads(weights="fetch brainrot_pretrain", texts="brainrot_mix"),
    output:
        **writes("brainrot/pretrain", "model*.safetensors", "*.json", "*.jinja", "curve.csv"),


# The instructions that a seed's arms are tuned on.
use rule tokenizer_step as brainrot_instructions with:
    input:
        reads(source="fetch"),
    output:
        **writes("brainrot/instructions", "instructions.jsonl"),


# A checkpoint after instruction tuning.
use rule model_step as brainrot_tune with:
    input:
        reads(weights="fetch brainrot_pretrain", instructions="brainrot_instructions"),
    output:
        **writes("brainrot/tune", "model*.safetensors", "*.json", "*.jinja", "curve.csv"),


# One benchmark's items, which every arm is given.
use rule tokenizer_step as brainrot_items with:
    input:
        reads(source="fetch"),
    output:
        **writes("brainrot/items", "items.jsonl"),


# RULER's items, sized in the model's tokens.
use rule tokenizer_step as brainrot_ruler with:
    input:
        reads(weights="fetch", essays="fetch", squad="fetch", hotpot="fetch"),
    output:
        **writes("brainrot/ruler", "items.jsonl"),


# A row for each item that needs no judge, through lm-eval.
use rule model_step as brainrot_evaluate with:
    input:
        reads(weights="fetch brainrot_pretrain brainrot_tune", items="brainrot_items brainrot_ruler"),
    output:
        **writes("brainrot/evaluate", "brainrot_items.csv"),


# A checkpoint's reasoning, and its replies to requests and open prompts.
use rule model_step as brainrot_reply with:
    input:
        reads(weights="fetch brainrot_pretrain brainrot_tune", items="brainrot_items"),
    output:
        **writes("brainrot/reply", "replies.jsonl", "brainrot_replies.csv"),


# The answer, risk or faults of each reply.
use rule model_step as brainrot_judge with:
    input:
        reads(weights="fetch brainrot_pretrain brainrot_tune", replies="brainrot_reply brainrot_revise"),
    output:
        **writes("brainrot/judge", "brainrot_*.csv", "critiques.jsonl"),


# One round of reflection.
use rule model_step as brainrot_revise with:
    input:
        reads(weights="brainrot_tune", drafts="brainrot_reply brainrot_revise", critiques="brainrot_judge"),
    output:
        **writes("brainrot/revise", "replies.jsonl", "brainrot_replies.csv"),


# Our summary of the authors' control tweets.
use rule light_step as brainrot_release with:
    input:
        reads(control="fetch"),
    output:
        **writes("brainrot/release", "brainrot_*.csv"),
