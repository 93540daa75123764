# Brain Rot, from the checkpoints on: items and ruler -> evaluate; items -> reply -> judge -> revise -> judge.


rule brainrot_items:
    """One benchmark's items, which every arm is given."""
    input:
        graph.needs(receipt_of("brainrot/items")),
    output:
        receipt=receipt_of("brainrot/items"),
    log:
        "logs/{scale}/brainrot/items/{job}.log",
    conda:
        MODEL_ENV
    threads: 1
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/brainrot_items.py {params.options} --log {log:q}"


rule brainrot_ruler:
    """RULER's items, sized in the model's tokens."""
    input:
        graph.needs(receipt_of("brainrot/ruler")),
    output:
        receipt=receipt_of("brainrot/ruler"),
    log:
        "logs/{scale}/brainrot/ruler/{job}.log",
    conda:
        MODEL_ENV
    threads: 1
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/brainrot_ruler.py {params.options} --log {log:q}"


rule brainrot_evaluate:
    """A row for each item that needs no judge, through lm-eval."""
    input:
        graph.needs(receipt_of("brainrot/evaluate")),
    output:
        receipt=receipt_of("brainrot/evaluate"),
    log:
        "logs/{scale}/brainrot/evaluate/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("brainrot/evaluate")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/brainrot_evaluate.py {params.options} --log {log:q}"


rule brainrot_reply:
    """A checkpoint's reasoning, and its replies to requests and open prompts."""
    input:
        graph.needs(receipt_of("brainrot/reply")),
    output:
        receipt=receipt_of("brainrot/reply"),
    log:
        "logs/{scale}/brainrot/reply/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("brainrot/reply")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/brainrot_reply.py {params.options} --log {log:q}"


rule brainrot_judge:
    """The answer, risk or faults of each reply."""
    input:
        graph.needs(receipt_of("brainrot/judge")),
    output:
        receipt=receipt_of("brainrot/judge"),
    log:
        "logs/{scale}/brainrot/judge/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("brainrot/judge")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/brainrot_judge.py {params.options} --log {log:q}"


rule brainrot_revise:
    """One round of reflection."""
    input:
        graph.needs(receipt_of("brainrot/revise")),
    output:
        receipt=receipt_of("brainrot/revise"),
    log:
        "logs/{scale}/brainrot/revise/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("brainrot/revise")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/brainrot_revise.py {params.options} --log {log:q}"
