# The one rule that reaches outside.


rule fetch:
    """One entry of config/sources.yaml. It goes first, so that a bad source stops the run early."""
    input:
        graph.needs("resources/{job}/receipt.json"),
    output:
        receipt="resources/{job}/receipt.json",
    log:
        "logs/fetch/{job}.log",
    priority: 100
    conda:
        LIGHT_ENV
    threads: 2
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/fetch.py {params.options} --log {log:q}"
