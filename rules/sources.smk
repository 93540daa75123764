# The one rule that reaches outside.


# One entry of config/sources.yaml. It goes first, so that a bad source stops the run early.
use rule light_step as fetch with:
    input:
        reads("resources/{job}/receipt.json"),
    output:
        receipt="resources/{job}/receipt.json",
    log:
        "logs/fetch/{job}.log",
    priority: 100
    threads: 2
