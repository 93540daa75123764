# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:
  large:
    foreach: [brainrot, telephone, delegate, arithmetic, compounding]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=large
      deps: [pipelines/workflow.txt]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/large/${item}: {persist: true}
      metrics:
        - results/large/metrics/${item}: {persist: true}
