# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:
  paper:
    foreach: [brainrot, telephone, delegate, arithmetic]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=paper
      deps: [pipelines/workflow.txt]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/paper/${item}: {persist: true}
      metrics:
        - results/paper/metrics/${item}: {persist: true}
