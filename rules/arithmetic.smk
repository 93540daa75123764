# Shattered compositionality: examples -> train or tune. Extended-GSM: ask -> mark.


rule arithmetic_examples:
    """A task's examples to train and test on."""
    input:
        graph.needs(receipt_of("arithmetic/examples")),
    output:
        receipt=receipt_of("arithmetic/examples"),
    log:
        "logs/{scale}/arithmetic/examples/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/arithmetic_examples.py {params.options} --log {log:q}"


rule arithmetic_train:
    """A checkpoint, and its errors as it learned."""
    input:
        graph.needs(receipt_of("arithmetic/train")),
    output:
        receipt=receipt_of("arithmetic/train"),
    log:
        "logs/{scale}/arithmetic/train/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("arithmetic/train")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/arithmetic_train.py {params.options} --log {log:q}"


rule arithmetic_tune:
    """The same, from pretrained weights."""
    input:
        graph.needs(receipt_of("arithmetic/tune")),
    output:
        receipt=receipt_of("arithmetic/tune"),
    log:
        "logs/{scale}/arithmetic/tune/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("arithmetic/tune")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/arithmetic_tune.py {params.options} --log {log:q}"


rule arithmetic_ask:
    """One model's replies to the word problems."""
    input:
        graph.needs(receipt_of("arithmetic/ask")),
    output:
        receipt=receipt_of("arithmetic/ask"),
    log:
        "logs/{scale}/arithmetic/ask/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("arithmetic/ask")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/arithmetic_ask.py {params.options} --log {log:q}"


rule arithmetic_mark:
    """A row for each reply, right or wrong."""
    input:
        graph.needs(receipt_of("arithmetic/mark")),
    output:
        receipt=receipt_of("arithmetic/mark"),
    log:
        "logs/{scale}/arithmetic/mark/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/arithmetic_mark.py {params.options} --log {log:q}"
