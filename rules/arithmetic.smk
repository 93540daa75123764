# Shattered compositionality, and its word problems: Extended-GSM.


# A task's examples to train and test on.
use rule light_step as arithmetic_examples with:
    output:
        **writes("arithmetic/examples", "examples.npz"),


# A checkpoint, and its errors as it learned.
use rule model_step as arithmetic_train with:
    input:
        reads(examples="arithmetic_examples"),
    output:
        **writes("arithmetic/train", "model.safetensors", "arithmetic_*.csv", "answers.jsonl"),


# The tables of a run by hand, without its checkpoint.
use rule light_step as arithmetic_accept with:
    input:
        reads(examples="arithmetic_examples"),
    output:
        **writes("arithmetic/accept", "arithmetic_*.csv", "answers.jsonl"),


# A checkpoint and its errors, from pretrained weights.
use rule model_step as arithmetic_tune with:
    input:
        reads(examples="arithmetic_examples", weights="fetch"),
    output:
        **writes("arithmetic/tune", "model.safetensors", "arithmetic_*.csv", "answers.jsonl"),


# One model's replies to the word problems.
use rule model_step as arithmetic_ask with:
    input:
        reads(weights="fetch", problems="fetch"),
    output:
        **writes("arithmetic/ask", "replies.jsonl"),


# A grade for each reply.
use rule light_step as arithmetic_mark with:
    input:
        reads(problems="fetch", replies="arithmetic_ask"),
    output:
        **writes("arithmetic/mark", "arithmetic_answers.csv"),
