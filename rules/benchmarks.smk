# Speed, as ratios taken in one run. docs/performance.md has the method.

DEV_ENV, DEV_PYTHON = str(specification("dev")), python_in("dev")


rule run_benchmarks:
    """Each pair side by side, on the CPU, with the machine to itself."""
    input:
        graph.needs("results/receipts/benchmarks.json"),
    output:
        "results/benchmarks.csv",
        receipt="results/receipts/benchmarks.json",
    log:
        "logs/benchmarks.log",
    conda:
        DEV_ENV
    threads: workflow.cores
    params:
        python=DEV_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} {params.scripts}/run_benchmarks.py {params.options} --log {log:q}"
