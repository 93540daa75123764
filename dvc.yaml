# One stage per study. Snakemake owns the graph and knows what is current; DVC stores what it makes.
# The costly scales are in pipelines/, so that a bare `dvc repro` never starts them. See docs/dvc.md.
stages:
  quick:
    foreach: [brainrot, telephone, delegate, arithmetic]
    do:
      cmd: ./run ${item} --config scale=quick
      deps: [Snakefile, config, envs, rules, scripts, src]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/quick/${item}: {persist: true}
      metrics:
        - results/quick/metrics/${item}: {persist: true}
