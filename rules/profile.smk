# The last step of `llm-decay profile`. The steps before it are the studies' own.


# One model's results beside the published runs: profile.html and profile.json.
use rule light_step as profile_report with:
    input:
        reads("results/{scale}/report/receipt.json", rows="rows", estimates="estimates", figure="plot", written="*"),
    output:
        receipt="results/{scale}/report/receipt.json",
    log:
        "logs/{scale}/report.log",
