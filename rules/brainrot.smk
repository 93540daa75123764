# Brain Rot: corpus -> select -> mix -> pretrain -> tune -> evaluate, which also reads items.


rule brainrot_select:
    """Junk and control posts, counted in the model's tokens."""
    input:
        graph.needs(receipt_of("brainrot/select")),
    output:
        receipt=receipt_of("brainrot/select"),
    log:
        "logs/{scale}/brainrot/select/{job}.log",
    conda:
        MODEL_ENV
    threads: 1
    params:
        python=MODEL_PYTHON,
        options=graph.options,
    shell:
        "{params.python} scripts/brainrot_select.py {params.options} --log {log:q}"


rule brainrot_mix:
    """One arm's posts, at its share of junk."""
    input:
        graph.needs(receipt_of("brainrot/mix")),
    output:
        receipt=receipt_of("brainrot/mix"),
    log:
        "logs/{scale}/brainrot/mix/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        options=graph.options,
    shell:
        "{params.python} scripts/brainrot_mix.py {params.options} --log {log:q}"


rule brainrot_pretrain:
    """A checkpoint after continual pre-training."""
    input:
        graph.needs(receipt_of("brainrot/pretrain")),
    output:
        receipt=receipt_of("brainrot/pretrain"),
    log:
        "logs/{scale}/brainrot/pretrain/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("brainrot/pretrain")),
    params:
        python=MODEL_PYTHON,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "scripts/brainrot_pretrain.py {params.options} --log {log:q}"


rule brainrot_tune:
    """A checkpoint after instruction tuning."""
    input:
        graph.needs(receipt_of("brainrot/tune")),
    output:
        receipt=receipt_of("brainrot/tune"),
    log:
        "logs/{scale}/brainrot/tune/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("brainrot/tune")),
    params:
        python=MODEL_PYTHON,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "scripts/brainrot_tune.py {params.options} --log {log:q}"


rule brainrot_items:
    """The questions and needles that every arm is given."""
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
        options=graph.options,
    shell:
        "{params.python} scripts/brainrot_items.py {params.options} --log {log:q}"


rule brainrot_evaluate:
    """A row for each item, through lm-eval."""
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
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "scripts/brainrot_evaluate.py {params.options} --log {log:q}"
