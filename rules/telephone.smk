# The telephone game: corpora -> span -> starts -> chains or mixed -> score and similarity -> bayes.
# Its reanalysis: the authors' files -> release -> bayes.


rule telephone_span:
    """Starting texts from one corpus, spread over each property."""
    input:
        graph.needs(receipt_of("telephone/span")),
    output:
        receipt=receipt_of("telephone/span"),
    log:
        "logs/{scale}/telephone/span/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("telephone/span")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/telephone_span.py {params.options} --log {log:q}"


rule telephone_starts:
    """The starting texts."""
    input:
        graph.needs(receipt_of("telephone/starts")),
    output:
        receipt=receipt_of("telephone/starts"),
    log:
        "logs/{scale}/telephone/starts/{job}.log",
    conda:
        MODEL_ENV
    threads: 1
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/telephone_starts.py {params.options} --log {log:q}"


rule telephone_chains:
    """Every text that one model writes."""
    input:
        graph.needs(receipt_of("telephone/chains")),
    output:
        receipt=receipt_of("telephone/chains"),
    log:
        "logs/{scale}/telephone/chains/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("telephone/chains")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/telephone_chains.py {params.options} --log {log:q}"


rule telephone_mixed:
    """Chains in which two models take turns."""
    input:
        graph.needs(receipt_of("telephone/mixed")),
    output:
        receipt=receipt_of("telephone/mixed"),
    log:
        "logs/{scale}/telephone/mixed/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("telephone/mixed")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/telephone_mixed.py {params.options} --log {log:q}"


rule telephone_score:
    """A row for each text, with its four properties."""
    input:
        graph.needs(receipt_of("telephone/score")),
    output:
        receipt=receipt_of("telephone/score"),
    log:
        "logs/{scale}/telephone/score/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("telephone/score")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/telephone_score.py {params.options} --log {log:q}"


rule telephone_similarity:
    """How alike the chains are in meaning, at their start and their end."""
    input:
        graph.needs(receipt_of("telephone/similarity")),
    output:
        receipt=receipt_of("telephone/similarity"),
    log:
        "logs/{scale}/telephone/similarity/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("telephone/similarity")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/telephone_similarity.py {params.options} --log {log:q}"


rule telephone_release:
    """Our summaries of the authors' scores."""
    input:
        graph.needs(receipt_of("telephone/release")),
    output:
        receipt=receipt_of("telephone/release"),
    log:
        "logs/{scale}/telephone/release/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/telephone_release.py {params.options} --log {log:q}"


rule telephone_bayes:
    """The posteriors of the additive models."""
    input:
        graph.needs(receipt_of("telephone/bayes")),
    output:
        receipt=receipt_of("telephone/bayes"),
    log:
        "logs/{scale}/telephone/bayes/{job}.log",
    conda:
        BAYES_ENV
    threads: 1
    params:
        python=BAYES_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/telephone_bayes.py {params.options} --log {log:q}"
