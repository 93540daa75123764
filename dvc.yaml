# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:
  quick:
    foreach: [brainrot, telephone, delegate, arithmetic]
    do:
      cmd: ./run ${item} --config scale=quick
      deps: [Snakefile, config, envs, recipes.lock, rules, scripts, src]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/quick/${item}: {persist: true}
      metrics:
        - results/quick/metrics/${item}: {persist: true}
