# What every estimate of time, memory and cost assumes. No result depends on this file.

# One H100. These are round guesses: no GPU has been timed.
teraflops: 150 # a sixth of its peak in bf16
terabytes_a_second: 2 # of 3.35
replies_at_once: 32
steps_a_second: 40 # the most that decoding reaches from Python

# Tokens a second on one CPU core, for a billion parameters, rounded from the studies' runs on small models.
cpu_read: 50
cpu_written: 13
cpu_trained: 7

# In tokens.
instruction: 65 # what a chain or a relay is told, with the chat template
item: 150 # a question with its choices, an instruction with its answer, or a judge's rubric
reply: 300 # or the study's cap, if that is lower
chain_text: 500
document: 4000 # DELEGATE-52's have 2,000 to 5,000
distractors: 10000 # and 8,000 to 12,000 of these

# A model's parameters in billions; a dataset's items, or its gigabytes where they count. A gated source needs HF_TOKEN.
sources:
  smollm2-135m: {billions: 0.135}
  smollm2-135m-base: {billions: 0.135}
  smollm2-360m: {billions: 0.362}
  smollm2-360m-base: {billions: 0.362}
  smollm2-1.7b: {billions: 1.71}
  pythia-70m: {billions: 0.07}
  pythia-1b: {billions: 1.01}
  toxic-bert: {billions: 0.11}
  distiluse: {billions: 0.135}
  minilm: {billions: 0.023}
  sd-vae: {billions: 0.084}
  llama-3-8b: {billions: 8.03, gated: true}
  llama-3-70b: {billions: 70.6, gated: true}
  llama-3-70b-base: {billions: 70.6, gated: true}
  llama-3.1-8b: {billions: 8.03, gated: true}
  mistral-7b: {billions: 7.24, gated: true}
  mistral-7b-v0.3: {billions: 7.25, gated: true}
  mathstral-7b: {billions: 7.25, gated: true}
  mixtral-8x7b: {billions: 46.7, gated: true}
  mixtral-8x7b-base: {billions: 46.7, gated: true}
  gemma-2-9b: {billions: 9.24, gated: true}
  qwen2.5-0.5b: {billions: 0.49}
  qwen2.5-1.5b: {billions: 1.54}
  qwen2.5-3b: {billions: 3.09}
  qwen2.5-7b: {billions: 7.62}
  qwen2.5-math-7b: {billions: 7.62}
  qwen3-4b: {billions: 4.02}
  deepseek-math-7b: {billions: 6.91}
  tweets: {gigabytes: 10} # a guess, for 41 shards
  arc-easy: {items: 2376}
  arc-challenge: {items: 1172}
  c4-sample: {items: 300}
  trait: {items: 8000, gated: true}
  telephone-texts: {items: 20}
  delegate52: {items: 234}
  embedded-prompts: {items: 32}
  embedded-traits: {items: 4}
  embedded-texts: {items: 6}
  embedded-profile-texts: {items: 24}
  embedded-entity-texts: {items: 96}
  embedded-rude-texts: {items: 44}
  embedded-environments: {items: 4}
  embedded-word-problems: {items: 30}
