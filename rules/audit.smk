# Claims against evidence. No rule writes evidence/: `llm-decay publish` does.


# Every verdict, as a table and as a page.
use rule light_step as audit with:
    input:
        reads("results/receipts/audit.json", figure="plot"),
    output:
        "audit/claims.csv",
        "audit/nulls.csv",
        "audit/index.html",
        receipt="results/receipts/audit.json",
    log:
        "logs/audit.log",
