# Brain Rot, up to the checkpoints: corpus -> label -> select -> mix -> pretrain -> tune, which also reads instructions.
# Its reanalysis: the authors' file -> release.


rule brainrot_label:
    """A judge's labels for M2."""
    input:
        graph.needs(receipt_of("brainrot/label")),
    output:
        receipt=receipt_of("brainrot/label"),
    log:
        "logs/{scale}/brainrot/label/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("brainrot/label")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/brainrot_label.py {params.options} --log {log:q}"


rule brainrot_select:
    """One pool of junk or control posts, counted in the model's tokens."""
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
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/brainrot_select.py {params.options} --log {log:q}"


rule brainrot_mix:
    """One arm's texts, with its data card."""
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
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/brainrot_mix.py {params.options} --log {log:q}"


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
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/brainrot_pretrain.py {params.options} --log {log:q}"


rule brainrot_instructions:
    """The instructions that a seed's arms are tuned on."""
    input:
        graph.needs(receipt_of("brainrot/instructions")),
    output:
        receipt=receipt_of("brainrot/instructions"),
    log:
        "logs/{scale}/brainrot/instructions/{job}.log",
    conda:
        MODEL_ENV
    threads: 1
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/brainrot_instructions.py {params.options} --log {log:q}"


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
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/brainrot_tune.py {params.options} --log {log:q}"


rule brainrot_release:
    """Our summary of the authors' control tweets."""
    input:
        graph.needs(receipt_of("brainrot/release")),
    output:
        receipt=receipt_of("brainrot/release"),
    log:
        "logs/{scale}/brainrot/release/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/brainrot_release.py {params.options} --log {log:q}"
