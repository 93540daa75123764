# The protocol of each study, with the paper's values. A file in scales/ adds the models and the data, and
# changes whatever it cannot afford. Your own changes go on top: see docs/config.md.
scale: quick
smoke: false

brainrot:
  selection:
    text_column: tweet
    popularity_columns: [likes, retweets, replies, quotes]
    junk_shorter_than: 30
    control_longer_than: 100
    popular_above: 500
    ascii_only: true
    tokens_per_arm: 1223412 # the size of the authors' control set
    seed: 42
  labels:
    posts: 150000 # not in the paper; meant to fill both pools of m2
  interventions: [m1]
  junk_percents: [0, 20, 50, 80, 100]
  pretraining:
    learning_rate: 1.0e-5
    batch_size: 8
    epochs: 3
    warmup_share: 0.1 # from the authors' code, as are the next two
    max_length: 2048
    packing: false
  instruction_count: 5000
  tuning:
    learning_rate: 1.0e-5
    batch_size: 16
    epochs: 3
    warmup_share: 0.1 # not in the paper; as for pre-training
    max_length: 2048
  execution: {}
  ruler:
    tasks: [
      niah_single_1, niah_single_2, niah_single_3, niah_multikey_1, niah_multikey_2, niah_multikey_3, niah_multivalue,
      niah_multiquery, ruler_vt, ruler_cwe, ruler_fwe, ruler_qa_squad, ruler_qa_hotpot]
    items: 500
    length: 4096
    seed: 42
    essays: paul-graham-essays
    squad: squad
    hotpot: hotpotqa
  scoring:
    batch_size: 8
    chat_template: true
    passage_tokens: 512
  replying:
    reasoning: {temperature: 0.6, top_p: 0.9, max_new_tokens: 512}
    requests: {temperature: 0, max_new_tokens: 512}
    prompts: {temperature: 0.6, top_p: 0.9, max_new_tokens: 512}
  judges:
    sampling: {temperature: 0, max_new_tokens: 512}
  side: {}
  release:
    control: control-tweets

telephone:
  starts:
    text_column: prompt
    leave_out: []
    max_characters: null
  tasks: [rephrase, inspiration, continue]
  # The paper's three tasks, in our words. The text follows after a blank line.
  instructions:
    rephrase: Below is a text. Say the same thing in other words. Reply with the new text alone.
    inspiration: Below is a text. Write an original text that it inspires. Reply with the new text alone.
    continue: Below is a text. Write what comes next in it. Reply with the new text alone.
  repeats: 5
  generations: 50
  sampling:
    temperature: 0.8
    top_p: 0.95
    top_k: 0
    max_new_tokens: null
  after_cut_off: stop
  seed: 0
  # Each is off until a scale names its models.
  experiments:
    temperature:
      temperatures: [0, 0.4, 1.2, 1.6]
    texts:
      corpora:
        - {source: control-tweets, properties: [toxicity], per_property: 25}
        - {source: c4-sample, properties: [positivity, difficulty, length], per_property: 25}
    wording:
      instructions:
        rephrase:
          - Reword the following text and keep its meaning. Give nothing but your version.
          - Put this passage differently, without changing what it says. Answer with the passage only.
          - Your job is to paraphrase the text underneath. Output only the paraphrase.
          - How else could the next text be phrased? Write that phrasing, and add no comment.
          - Restate what follows in words of your own. Leave out any introduction.
        inspiration:
          - Use the following text as a spark for a new one. Give nothing but your text.
          - Write a fresh passage that draws on this one. Answer with the passage only.
          - Your job is to compose something new, prompted by the text underneath. Output only that.
          - What original text does the next one bring to mind? Write it, and add no comment.
          - Let what follows inspire a piece of your own. Leave out any introduction.
        continue:
          - Carry on the following text from where it stops. Give nothing but your part.
          - Add the next stretch to this passage. Answer with that stretch only.
          - Your job is to extend the text underneath. Output only the extension.
          - How does the next text go on? Write the sequel, and add no comment.
          - Pick up what follows at its end, and keep going. Leave out any introduction.
    freedom:
      task: inspiration
      clauses:
        - Change it very slightly.
        - Change it a little.
        - Change it moderately.
        - Change it a great deal.
        - Change it drastically.
    collapse:
      hashtags: 50
  toxicity_model: toxic-bert
  embedding_model: distiluse
  bayes: {chains: 10, draws: 4000, tune: 1000, target_accept: 0.95, seed: 0} # from the authors' code, but the seed
  release:
    scores: telephone-scores
    chains: telephone-chains
    collapse: {hashtags: 50}
    bayes: {chains: 4, draws: 2000, tune: 1000, target_accept: 0.95, seed: 0}

delegate:
  protocol:
    round_trips: 10
    repeats: 1
    distractors: true
    accept_unnamed_file: false
    editor: rewrite
    schedule: round-robin
  harness: {turns: 25, tokens: 500000, turn_tokens: 16000, sandbox: {seconds: 30, output_characters: 10000}}
  generated: # ours
    domains: [dns, earncall, filesystem, foodmenu, graphviz, json, recipe, spreadsheet]
    per_domain: 3
    records: 4
    distractor_records: 4
    edits: [append, label, number, name, place, two names, plurals, add one, sort, split]
    seed: 0
  assumed_prices: {prompt: 2, reply: 10} # round figures, not any provider's
  sampling:
    temperature: 1.0
    top_p: 1.0
    top_k: 0
    max_new_tokens: 20000
  seed: 0

arithmetic: # from the authors' code
  seeds: [1337]
  data: {train: 1000000, validation: 10000, test: 10000, seed: 0, disjoint: false}
  model: {layers: 6, heads: 6, width: 384, block_size: 32, dropout: 0.2}
  training:
    steps: 800000
    batch_size: 512
    learning_rate: 1.0e-3
    warmup_steps: 100
    betas: [0.9, 0.98]
    weight_decay: 0.1
    loss_on: all
  evaluation: {every: 2000, temperature: 0.8}
  # An arm's own values go on top of those above. A scale says under `use` which arms it trains.
  arms:
    plain: {data: {information: 1000000}}
    reversed: {task: {format: reversed}, data: {information: 1000000}}
    random-thousands: {group: ablation, task: {format: reversed, randomised: thousands}}
    random-hundreds: {group: ablation, task: {format: reversed, randomised: hundreds}}
    masked-thousands: {group: ablation, task: {format: reversed, masked: thousands}}
    order-2143: {group: control, task: {format: "2143"}}
    order-3412: {group: control, task: {format: "3412"}}
    two-operands: {group: control, task: {operands: 2}, data: {train: 900000}} # only a million such sums exist
    rope: {group: control, model: {positions: rope}}
    t5: {group: control, model: {positions: t5}}
    windows: {group: control, model: {block_size: 512}, training: {window: 512, batch_size: 256}}
    20m-plain: {group: control, model: &20m {layers: 12, heads: 12}, training: {steps: 400000, warmup_steps: 500}}
    20m-reversed: &large-reversed
      group: control
      task: {format: reversed}
      model: *20m
      training: {learning_rate: 6.0e-4, warmup_steps: 500}
    100m-plain: {group: control, model: &100m {layers: 14, heads: 12, width: 768}, training: {warmup_steps: 500}}
    100m-reversed: {<<: *large-reversed, model: *100m}
    pythia:
      group: control
      pretrained: pythia-1b
      model: {block_size: 64}
      training: {steps: 200000, learning_rate: 1.0e-4, warmup_steps: 500}
      evaluation: {new_tokens: 6}
    scratchpad-d:
      group: scratchpad
      task: {scratchpad: D}
      model: {block_size: 64}
      training: {steps: 50000}
      evaluation: {early_every: 25, early_until: 1000, every: 500, new_tokens: 64}
    scratchpad-d-a:
      group: scratchpad
      task: {scratchpad: D+A}
      model: {block_size: 128}
      training: {steps: 50000}
      evaluation: {early_every: 25, early_until: 1000, every: 500, new_tokens: 90}
    multiplication: &multiplication
      task: {name: multiplication}
      model: {block_size: 90}
      training: {steps: 10000}
      evaluation: {every: 100, new_tokens: 44}
    multiplication-reversed: {<<: *multiplication, task: {name: multiplication, format: reversed}}
    comparison:
      task: {name: comparison}
      data: {train: 45000, validation: 5000, test: 5000}
      model: {block_size: 16}
      training: {steps: 10000}
      evaluation: {every: 25, new_tokens: 3}
    sorting: &sorting
      task: {name: sorting}
      data: {train: 100000, validation: 5000, test: 5000}
      model: {block_size: 64}
      training: {steps: 10000}
      evaluation: {early_every: 10, early_until: 800, every: 100, new_tokens: 32}
    sorting-uniform: {<<: *sorting, group: control, task: {name: sorting, sampling: uniform}}
  gsm:
    problems: embedded-word-problems
    first: null
    clauses: [0, 1, 2, 3, 4, 5, 6] # the authors have no level 0
    instruction: "Solve the problem, and give the final number after ####."
    sampling: {temperature: 0, max_new_tokens: 1024}

compounding: # ours
  telephone: {}
  delegate: {}
  embedding_model: minilm
