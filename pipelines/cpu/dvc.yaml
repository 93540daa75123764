# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:
  cpu:
    foreach: [brainrot, telephone, delegate, arithmetic, compounding]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=cpu
      deps: [pipelines/workflow.txt]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/cpu/${item}: {persist: true}
      metrics:
        - results/cpu/metrics/${item}: {persist: true}
