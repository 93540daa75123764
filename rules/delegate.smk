# DELEGATE-52: environments -> estimate -> relays -> score, behaviour and judge.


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
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/delegate_environments.py {params.options} --log {log:q}"


rule delegate_generate:
    """Small environments, whose forward results are known."""
    input:
        graph.needs(receipt_of("delegate/generate")),
    output:
        receipt=receipt_of("delegate/generate"),
    log:
        "logs/{scale}/delegate/generate/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/delegate_generate.py {params.options} --log {log:q}"


rule delegate_estimate:
    """Calls, tokens and dollars, before the first call."""
    input:
        graph.needs(receipt_of("delegate/estimate")),
    output:
        receipt=receipt_of("delegate/estimate"),
    log:
        "logs/{scale}/delegate/estimate/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/delegate_estimate.py {params.options} --log {log:q}"


rule delegate_baseline:
    """The relays of an editor that does nothing."""
    input:
        graph.needs(receipt_of("delegate/baseline")),
    output:
        receipt=receipt_of("delegate/baseline"),
    log:
        "logs/{scale}/delegate/baseline/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/delegate_baseline.py {params.options} --log {log:q}"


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
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/delegate_relays.py {params.options} --log {log:q}"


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
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/delegate_score.py {params.options} --log {log:q}"


rule delegate_behaviour:
    """What each environment's own tests say, inside the sandbox."""
    input:
        graph.needs(receipt_of("delegate/behaviour")),
    output:
        receipt=receipt_of("delegate/behaviour"),
    log:
        "logs/{scale}/delegate/behaviour/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/delegate_behaviour.py {params.options} --log {log:q}"


rule delegate_judge:
    """Compliance, kinds of failure, likeness, and the quality of fiction."""
    input:
        graph.needs(receipt_of("delegate/judge")),
    output:
        receipt=receipt_of("delegate/judge"),
    log:
        "logs/{scale}/delegate/judge/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("delegate/judge")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/delegate_judge.py {params.options} --log {log:q}"
