# How every study ends: rows -> estimates -> metrics and plots.


rule rows:
    """All per-item rows of a study, with its resolved config."""
    input:
        graph.needs("results/{scale}/{study}/rows/receipt.json"),
    output:
        receipt="results/{scale}/{study}/rows/receipt.json",
    log:
        "logs/{scale}/{study}/rows.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/rows.py {params.options} --log {log:q}"


rule estimates:
    """Estimates with intervals."""
    input:
        graph.needs("results/{scale}/{study}/estimates/receipt.json"),
    output:
        receipt="results/{scale}/{study}/estimates/receipt.json",
    log:
        "logs/{scale}/{study}/estimates.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/estimates.py {params.options} --log {log:q}"


rule metrics:
    """The numbers that `dvc metrics` shows."""
    input:
        graph.needs("results/{scale}/{study}/metrics.receipt.json"),
    output:
        "results/{scale}/metrics/{study}/metrics.json",
        receipt="results/{scale}/{study}/metrics.receipt.json",
    log:
        "logs/{scale}/{study}/metrics.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/metrics.py {params.options} --log {log:q}"


rule plot:
    """One figure, of a scale in results/ or of a run in evidence/."""
    input:
        graph.needs("results/receipts/figures/{run}/{study}/{figure}.json"),
    output:
        multiext("figures/{run}/{study}/{figure}", ".png", ".pdf", ".csv"),
        receipt="results/receipts/figures/{run}/{study}/{figure}.json",
    log:
        "logs/{run}/{study}/plot/{figure}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/plot.py {params.options} --log {log:q}"
