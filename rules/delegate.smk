# DELEGATE-52: dataset -> environments -> relays -> score.


rule delegate_environments:
    """Seed documents, their edits and their distractors."""
    input:
        graph.needs(receipt_of("delegate/environments")),
    output:
        receipt=receipt_of("delegate/environments"),
    log:
        "logs/{scale}/delegate/environments/{job}.log",
    conda:
        MODEL_ENV
    threads: 1
    params:
        python=MODEL_PYTHON,
        options=graph.options,
    shell:
        "{params.python} scripts/delegate_environments.py {params.options} --log {log:q}"


rule delegate_relays:
    """Every file that one model writes."""
    input:
        graph.needs(receipt_of("delegate/relays")),
    output:
        receipt=receipt_of("delegate/relays"),
    log:
        "logs/{scale}/delegate/relays/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("delegate/relays")),
    params:
        python=MODEL_PYTHON,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "scripts/delegate_relays.py {params.options} --log {log:q}"


rule delegate_score:
    """A row for each interaction, scored against the seed."""
    input:
        graph.needs(receipt_of("delegate/score")),
    output:
        receipt=receipt_of("delegate/score"),
    log:
        "logs/{scale}/delegate/score/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        options=graph.options,
    shell:
        "{params.python} scripts/delegate_score.py {params.options} --log {log:q}"
