# The stages of ../../dvc.yaml at the gpu scale: dvc repro pipelines/gpu/dvc.yaml
stages:
  gpu:
    foreach: [arithmetic]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=gpu
      deps: [Snakefile, config, envs, rules, scripts, src]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/gpu/${item}: {persist: true}
      metrics:
        - results/gpu/metrics/${item}: {persist: true}
