# The stages of ../../dvc.yaml at the order scale: dvc repro pipelines/order/dvc.yaml
stages:
  order:
    foreach: [arithmetic]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=order
      deps: [Snakefile, config, envs, rules, scripts, src]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/order/${item}: {persist: true}
      metrics:
        - results/order/metrics/${item}: {persist: true}
