# The quick scale, cut down until every step runs in seconds on toy models.
brainrot:
  selection: {tokens_per_arm: 300}
  labels: {posts: 2}
  pretraining: {learning_rate: 1.0e-3}
  tuning: {learning_rate: 1.0e-3}
  benchmarks: {science: {items: 3}, held_out: {items: 2}, open: {items: 1}}
  replying: {reasoning: {max_new_tokens: 6}, requests: {max_new_tokens: 6}, prompts: {max_new_tokens: 6}}
  ruler: {items: 1}
  scoring: {ruler_reply_tokens: 4}
  side: {forms: [junk-packed, junk-joined]}
telephone:
  tasks: [rephrase]
  generations: 2
  sampling: {max_new_tokens: 6}
  experiments: {freedom: {models: []}, wording: {models: []}}
  meaning: true
  bayes: null
delegate:
  sampling: {max_new_tokens: 24}
  harness: {turn_tokens: 6}
  without_sandbox: refuse
  images: {editors: {jpeg: {kind: jpeg, quality: 30}}, photographs: [cat], round_trips: 2, side: 32}
compounding:
  telephone: {generations: 1, experiments: {base: {}, mixed: []}}
  delegate: {environments: null, protocol: {round_trips: 1}}
arithmetic:
  use: [reversed, pythia, scratchpad-d, multiplication, comparison, sorting]
  data: {train: 200, test: 10, special: 2}
  training: {steps: 4, batch_size: 8, warmup_steps: 1}
  evaluation: {every: 4}
  arms:
    reversed: {data: {information: 200}}
    pythia: {data: {test: 4}}
    scratchpad-d: &brief {training: {steps: 4, batch_size: 8}, data: {train: 200, test: 10}}
    multiplication: *brief
    comparison: *brief
    sorting: *brief
  gsm: {first: 2, sampling: {max_new_tokens: 6}}
