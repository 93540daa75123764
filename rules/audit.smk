# Claims against evidence. No rule writes evidence/: `llm-decay publish` does.


rule audit:
    """Every verdict, as a table and as a page."""
    input:
        graph.needs("results/receipts/audit.json"),
    output:
        "audit/claims.csv",
        "audit/index.html",
        receipt="results/receipts/audit.json",
    log:
        "logs/audit.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/audit.py {params.options} --log {log:q}"
