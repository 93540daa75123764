# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:
  open:
    foreach: [telephone, delegate, arithmetic]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=open
      deps: [pipelines/workflow.txt]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/open/${item}: {persist: true}
      metrics:
        - results/open/metrics/${item}: {persist: true}
