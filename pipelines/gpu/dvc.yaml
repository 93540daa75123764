# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:
  gpu:
    foreach: [arithmetic]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=gpu
      deps: [pipelines/workflow.txt]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/gpu/${item}: {persist: true}
      metrics:
        - results/gpu/metrics/${item}: {persist: true}
