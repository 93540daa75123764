# The last step of `llm-decay profile`. The steps before it are the studies' own.


rule profile_report:
    """One model's results beside the published runs, as a page and as JSON."""
    input:
        graph.needs("results/{scale}/report/receipt.json"),
    output:
        receipt="results/{scale}/report/receipt.json",
    log:
        "logs/{scale}/report.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/profile_report.py {params.options} --log {log:q}"
