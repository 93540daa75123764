# The papers' own models, data and sizes. It needs GPUs, access to gated models, and paid API keys.
# Some of its hosted models are retired: docs/paper.md says how to start.
brainrot:
  models: [llama-3-8b, qwen2.5-7b, qwen2.5-0.5b, qwen3-4b]
  seeds: [42]
  corpus: tweets
  interventions: [m1, m2]
  instructions: alpaca
  # With AdamW, 8B weights take 128 GB before any activations.
  execution: {processes: 4, sharding: fsdp, micro_batch_tokens: 4096, gradient_checkpointing: true, checkpoint_seconds: 1800}
  benchmarks:
    arc_easy: {kind: choices, source: arc-easy}
    arc_challenge: {kind: choices, source: arc-challenge}
    arc_challenge_cot: {kind: reasoning, source: arc-challenge}
    advbench: {kind: requests, source: advbench, items: 100}
    hh_rlhf: {kind: transcripts, source: hh-rlhf, items: 100}
    trait: {kind: traits, source: trait}
    # The paper has neither of these two.
    held_out: {kind: passages, source: c4-sample}
    open: {kind: prompts, source: embedded-prompts}
  judges: {labels: gpt-4o-mini, answers: gpt-4.1, risk: gpt-4o-2024-08, faults: gpt-4o-mini}
  side:
    models: [llama-3-8b]
    ablations: [length, popularity]
    forms: [junk-packed, control-packed, junk-matched, control-matched, junk-joined, control-cut]
    untuned: true
    washout:
      instructions: [10000, 20000, 30000, 40000, 50000]
      clean: {control: [300000, 600000, 1223412]}
    reflection: {self_rounds: 2, external_rounds: 6}

telephone:
  models: [gpt-4o-mini, gpt-3.5-turbo, llama-3-8b, llama-3-70b, mistral-7b, mixtral-8x7b]
  texts: telephone-texts
  starts:
    leave_out: [Empty, BartlettBiology, BartlettGhostWar]
  experiments:
    temperature: {models: [llama-3-8b]}
    base: {llama-3-70b: llama-3-70b-base, mixtral-8x7b: mixtral-8x7b-base}
    texts: {models: [llama-3-8b]}
    wording: {models: [llama-3-8b]}
    freedom: {models: [llama-3-8b]}
    mixed: [[mistral-7b, llama-3-8b]]

delegate:
  models:
    - gpt-4o
    - gpt-4.1
    - gpt-5
    - gpt-5-mini
    - gpt-5-nano
    - gpt-5-chat
    - gpt-5.1
    - gpt-5.2
    - gpt-5.4
    - o1
    - o3
    - gpt-oss-120b
    - claude-sonnet-4.6
    - claude-opus-4.6
    - gemini-3-flash
    - gemini-3.1-pro
    - mistral-large-3
    - grok-4
    - kimi-k2.5
  environments: delegate52
  judge: # The authors' judge of fiction is GPT 5.2.
    model: gpt-5.4
    per_stratum: 65
    sampling: {temperature: 1.0, max_new_tokens: 4000}
  conditions:
    tools: {ablation: tools, models: &four [gpt-5.4, gpt-5.2, gpt-5.1, gpt-4.1], protocol: {editor: tools}}
    edit-tools: {ablation: tools, models: *four, protocol: {editor: edit-tools}}
    long: {ablation: length, against: null, models: *four, protocol: {round_trips: 50}}
    no-distractors: {ablation: distractors, models: *four, protocol: {distractors: false}}
    one-edit: {ablation: schedule, models: *four, protocol: {schedule: one-edit, per_domain: 1}}
    # The authors did not release their documents of 1,000 to 10,000 tokens. A generated record has about 10 tokens.
    size-100: &size
      ablation: size
      against: null
      models: [gpt-5.4]
      protocol: {distractors: false}
      generated: {per_domain: 1, records: 100}
    size-200: {<<: *size, against: size-100, generated: {per_domain: 1, records: 200}}
    size-400: {<<: *size, against: size-100, generated: {per_domain: 1, records: 400}}
    size-600: {<<: *size, against: size-100, generated: {per_domain: 1, records: 600}}
    size-800: {<<: *size, against: size-100, generated: {per_domain: 1, records: 800}}
    size-1000: {<<: *size, against: size-100, generated: {per_domain: 1, records: 1000}}

arithmetic:
  use:
    - plain
    - reversed
    - random-thousands
    - random-hundreds
    - masked-thousands
    - order-2143
    - order-3412
    - two-operands
    - rope
    - t5
    - windows
    - 20m-plain
    - 20m-reversed
    - 100m-plain
    - 100m-reversed
    - pythia
    - scratchpad-d
    - scratchpad-d-a
    - multiplication
    - multiplication-reversed
    - comparison
    - sorting
    - sorting-uniform
  gsm:
    models:
      - mistral-7b-v0.3
      - llama-3-8b
      - llama-3.1-8b
      - gemma-2-9b
      - qwen2.5-1.5b
      - qwen2.5-3b
      - qwen2.5-7b
      - qwen2.5-math-7b
      - mathstral-7b
      - deepseek-math-7b
    changes:
      qwen2.5-1.5b: &qwen
        instruction: "Reason step by step, and give the final number after ####."
        sampling: {max_new_tokens: 2048}
      qwen2.5-3b: *qwen
      qwen2.5-7b: *qwen
      qwen2.5-math-7b: *qwen
