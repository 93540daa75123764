# Do the tens or the units of a reversed sum come first? Prompt, optimiser and depth, crossed: docs/arithmetic.md.
# For `./run arithmetic --config scale=order`.
extends: cpu

arithmetic:
  use:
    - raw-adamw-2
    - raw-muon-2
    - padded-adamw-2
    - padded-muon-2
    - raw-adamw-1
    - raw-muon-1
    - padded-adamw-1
    - padded-muon-1
  seeds: [0, 1, 2, 3, 4]
  data: {train: 1000000, validation: 0, test: 2000}
  model: {heads: 2, width: 32, dropout: 0.0, activation: relu, tied: false}
  training: {steps: 5000, batch_size: 512, schedule: constant, loss_on: answer}
  evaluation: {every: 100, temperature: 0}
  arms:
    raw-adamw-2: {group: order, task: &raw {format: reversed}, training: &adamw {learning_rate: 5.0e-3}, model: {layers: 2}}
    raw-muon-2: {group: order, task: *raw, training: &muon {optimiser: muon, muon_rate: 0.01, learning_rate: 2.0e-3}, model: {layers: 2}}
    padded-adamw-2: {group: order, task: &padded {format: reversed, prompt: padded}, training: *adamw, model: {layers: 2}}
    padded-muon-2: {group: order, task: *padded, training: *muon, model: {layers: 2}}
    raw-adamw-1: {group: order, task: *raw, training: *adamw, model: {layers: 1}}
    raw-muon-1: {group: order, task: *raw, training: *muon, model: {layers: 1}}
    padded-adamw-1: {group: order, task: *padded, training: *adamw, model: {layers: 1}}
    padded-muon-1: {group: order, task: *padded, training: *muon, model: {layers: 1}}
  gsm: {models: []}
