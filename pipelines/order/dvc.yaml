# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:
  order:
    foreach: [arithmetic]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=order
      deps: [pipelines/workflow.txt]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/order/${item}: {persist: true}
      metrics:
        - results/order/metrics/${item}: {persist: true}
