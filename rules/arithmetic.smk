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
        options=graph.options,
    shell:
        "{params.python} scripts/arithmetic_examples.py {params.options} --log {log:q}"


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
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "scripts/arithmetic_train.py {params.options} --log {log:q}"
