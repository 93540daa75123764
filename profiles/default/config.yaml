# Snakemake reads this file by itself.

# Recipes decide what is current (src/llm_decay/workflow/graph.py). The other triggers would retrain a model
# because it was made on another machine or in another environment.
rerun-triggers: [mtime]
# After a kill, the same command must carry on. A job is finished if it has its receipt, whatever Snakemake last saw
# of it. Snakemake's lock would outlive the kill; the lock that each step takes for itself does not.
ignore-incomplete: true
nolock: true
# `gpu` limits nothing until it has a total. ./run raises it to the number of visible GPUs. With none, no job asks.
resources:
  gpu: 1
scheduler: greedy
