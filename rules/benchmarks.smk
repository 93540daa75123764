# Speed, as ratios taken in one run. docs/performance.md has the method.


# Each pair side by side, on the CPU, with the machine to itself.
use rule light_step as run_benchmarks with:
    input:
        reads("results/receipts/benchmarks.json", weights="fetch", toxicity="fetch", medium="fetch", large="fetch"),
    output:
        "results/benchmarks.csv",
        receipt="results/receipts/benchmarks.json",
    log:
        "logs/benchmarks.log",
    conda:
        str(specification("dev"))
    threads: CORES
    params:
        python=python_in("dev"),
