# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:
  images:
    foreach: [delegate]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=images
      deps: [pipelines/workflow.txt]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/images/${item}: {persist: true}
      metrics:
        - results/images/metrics/${item}: {persist: true}
