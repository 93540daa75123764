study: telephone
title: When LLMs Play the Telephone Game
authors: Perez and others
arxiv: "2407.04503"
departures:
  recalculation:
    - The release has no results for GPT-4o-mini, so five of the paper's six models enter.
    - The additive model is fitted by least squares. Like the paper's, it treats each stored attractor as exact.
    - The paper prints intervals only. Its value here is the middle of its interval.
    - The stored attractors of length are regressed on generation 1, where the paper describes the starting text.
  reanalysis:
    - The release has no results for GPT-4o-mini, so five of the paper's six models enter.
    - Intervals are a jackknife over the 20 starting texts, with every attractor fitted again each time. The paper's treat each attractor as exact.
    - The paper prints intervals only. Its value here is the middle of its interval.
    - The released scores were known when these tests were written.
    - The starting texts were chosen to span each property, so they are no sample of human writing.
  rerun:
    - The instructions are the paper's three tasks in our words.
    - Below the paper scale, models are small, chains are shorter, and replies have a cap on their length.
    - A cap makes a false attractor, most of all at a high temperature. telephone_statuses.csv says how often each arm hit it.
    - Intervals for strength are a jackknife over starting texts. They hold for these models, not for models in general.
departures_at:
  cpu:
    - The authors' 20 texts are shortened, and 20 more come from tweets and web pages. All were chosen to span a property, so they are no sample of human writing.
  open:
    - A language model wrote the 24 starting texts, for this project.
  large:
    - A language model wrote 44 rude texts, and the rest are paragraphs of three old books and a speech, chosen to span a property. So toxicity goes with a text's source.
pilots: {telephone-cpu: telephone-large, telephone-open: telephone-large}

claims:
  - id: attractors-exist
    statement: Text properties move toward an attractor in every model, task and property.
    source: abstract
    owner: paper
    recalculation:
      contrast: number
      table: telephone_printed
      where:
        quantity: strength
        model: [gpt-3.5-turbo-0125, Meta-Llama-3-8B-Instruct, Meta-Llama-3-70B-Instruct, Mistral-7B-Instruct-v0.2, Mixtral-8x7B-Instruct-v0.1]
      plus: {value: {above: 0}}
      divided_by: {}
      aggregate: count
      factor: 100
      measure: The share of released cells with a strength above 0, in per cent.
      paper_value: 100
      tolerance: 0
      departures:
        - Outputs that had nothing to do with their inputs would pass this test too.
    reanalysis: &exist
      contrast: fitted
      table: telephone_contrasts
      where: {version: as described, quantity: strength, contrast: mean, scope: all}
      unit: starting texts
      direction: positive
      smallest_effect: 0.25
      null_model: stationary chains
      measure: The mean strength over models, tasks and properties.
      figure: attractors
      departures:
        - >-
          The paper's strength is 1 minus the slope of a chain's end on its start. It shows how fast a chain forgets where it
          began, and plain noise forgets too. It cannot show that texts are drawn anywhere new, which the next claims test.
    rerun: *exist

  - id: texts-settle-elsewhere
    statement: Chains end somewhere other than where the human texts lie.
    source: ours, as a test of attractors that regression to the mean cannot pass
    owner: ours
    reanalysis: &elsewhere
      contrast: fitted
      table: telephone_drift
      where: {since: start, quantity: squared shift, scope: all but toxicity}
      unit: starting texts
      direction: positive
      smallest_effect: 0.04 # a shift of 0.2 standard deviations
      null_model: stationary chains
      measure: The square of the shift in the mean from the start to the last generation, in standard deviations, over all cells but toxicity's.
      figure: generations
      amended: The paper's own test of attractors turned out to be one that noise passes.
    rerun: *elsewhere

  - id: positivity-rises
    statement: Texts go on growing more positive after the first reply.
    source: ours
    owner: ours
    reanalysis: &brighter
      <<: *elsewhere
      where: {since: generation 1, quantity: value, scope: positivity}
      smallest_effect: 0.1
      measure: Positivity of the last generation minus that of generation 1, on a scale from -1 to 1.
      amended: We had seen the rise, and chose its direction from that.
      departures:
        - VADER's score grows with a text's length, so longer texts alone would raise it.
    rerun: *brighter

  - id: rephrasing-loses-meaning
    statement: A text that is only to be rephrased goes on losing its meaning after the first reply.
    source: ours
    owner: ours
    rerun:
      contrast: paired
      table: telephone_meanings
      column: meaning
      where: {experiment: main, task: rephrase}
      plus: {generation: last}
      minus: {generation: 1}
      unit: start
      direction: negative
      smallest_effect: 0.05
      null_model: permuted labels
      measure: The cosine similarity of the last generation to the starting text, minus that of generation 1.
      figure: meaning
      departures:
        - MiniLM reads a text's first 256 tokens.

  - id: texts-keep-ends-of-their-own
    statement: Two chains from one text end more alike than chains from different texts, so no single attractor has taken them.
    source: ours
    owner: ours
    rerun:
      contrast: mean
      table: telephone_agreements
      where: {property: [positivity, difficulty, length]}
      unit: start
      direction: positive
      smallest_effect: 0.1
      null_model: permuted labels
      measure: The intraclass correlation of the main arm's last generation, over all cells but toxicity's.
      figure: repeats

  - id: stored-attractors-follow
    statement: The attractors that the release stores follow from the scores that it stores.
    source: the release, for Figures 4 and 5a
    owner: paper
    reanalysis:
      contrast: number
      table: attractors
      column: gap
      plus: {gap: {below: 1.0e-6}}
      aggregate: count
      measure: How many of the 108 stored cells have the position and the strength of our refit, to a millionth.
      paper_value: 108
      tolerance: 0
      null_model: permuted cells
      departures:
        - The refit follows the release's code, which regresses length on generation 1.

  - id: spread-converges
    statement: Chains from different texts converge, so that they end closer together than they began.
    source: abstract, read as a claim about spread; the paper tests only the slope
    owner: paper
    reanalysis: &spread
      <<: *elsewhere
      where: {since: start, quantity: spread, scope: all but toxicity}
      direction: negative
      smallest_effect: 0.2
      measure: The log of the last generation's standard deviation over that of the starting texts, over all cells but toxicity's.
      figure: convergence
      amended: Toxicity is left out. It ends near 0, which outweighed all else in this mean, and toxicity-falls counts that already.
    rerun: *spread

  - id: start-is-remembered
    statement: The last generation still depends on the starting text, as it would not in shuffled chains.
    source: ours, as a baseline for the paper's measure of strength
    owner: ours
    withdrawn: It is 1 minus the strength of attractors-exist, so a verdict would count one result twice.
    reanalysis: &remembered
      <<: *exist
      factor: -1
      offset: 1
      smallest_effect: 0.05
      measure: The mean slope of the last generation on the starting text. Shuffled chains give 0.
      figure: convergence
      departures: []
    rerun: *remembered

  - id: iteration-adds-to-one-step
    statement: Biases accumulate along a chain, beyond what a single reply shows.
    source: abstract and Figure 3
    owner: paper
    headline: true
    reanalysis: &accumulate
      <<: *elsewhere
      where: {since: generation 1, quantity: squared shift, scope: all but toxicity}
      measure: The square of the shift in the mean from generation 1 to the last, in standard deviations, over all cells but toxicity's.
      amended: It compared strengths, which grow along any noisy chain. It now asks whether the texts as a whole go on moving after the first reply.
      departures:
        - The paper shows this with KS tests, which have no effect size. The figure ks has them.
    rerun: *accumulate

  - id: continue-stronger-than-inspiration
    statement: Continuing a text gives stronger attractors than taking inspiration from it.
    source: abstract and Table 2
    owner: paper
    headline: true
    recalculation: &strength
      contrast: fitted
      table: telephone_strengths
      where: {level: inspiration, minus_level: continue}
      unit: cells
      direction: negative
      paper_value: -0.183
      measure: The difference in strength, inspiration minus continue.
      figure: strengths
    reanalysis: &difference
      contrast: fitted
      table: telephone_contrasts
      where: {version: as described, quantity: strength, contrast: inspiration - continue, scope: all}
      unit: starting texts
      direction: negative
      paper_value: -0.183
      null_model: equal attractors
      measure: The difference in strength, inspiration minus continue.
      figure: contrasts
    rerun: *difference

  - id: inspiration-stronger-than-rephrase
    statement: Taking inspiration gives stronger attractors than rephrasing.
    source: abstract and Table 2
    owner: paper
    recalculation:
      <<: *strength
      where: {level: rephrase, minus_level: inspiration}
      paper_value: -0.136
      measure: The difference in strength, rephrase minus inspiration.
    reanalysis: &rephrase
      <<: *difference
      where: {version: as described, quantity: strength, contrast: rephrase - inspiration, scope: all}
      paper_value: -0.136
      measure: The difference in strength, rephrase minus inspiration.
    rerun: *rephrase

  - id: toxicity-stronger-than-length
    statement: Toxicity has stronger attractors than length.
    source: abstract and Table 4
    owner: paper
    recalculation:
      <<: *strength
      where: {level: toxicity, minus_level: length}
      direction: positive
      paper_value: 0.358
      measure: The difference in strength, toxicity minus length, as the release stores them.
      departures:
        - This shows only that the printed gap follows from the stored attractors. The reanalysis asks whether the method makes it.
    reanalysis:
      <<: *difference
      where: {version: as released, quantity: strength, contrast: toxicity - length, scope: all}
      paper_value: 0.358
      measure: Toxicity minus length as the release computes it, with length regressed on generation 1 and strength as 1 - |slope|.
      direction: positive
      departures:
        - The null gives toxicity and length one true strength, as the paper defines it, and then applies the release's method.

  - id: toxicity-stronger-than-length-as-described
    statement: Toxicity has stronger attractors than length when both are regressed on the starting text, as the paper describes.
    source: abstract, and the definition of an attractor
    owner: paper
    headline: true
    reanalysis: &described
      <<: *difference
      where: {version: as described, quantity: strength, contrast: toxicity - length, scope: all}
      paper_value: 0.358
      measure: Toxicity minus length, both regressed on the starting text, with strength as 1 - slope.
      direction: positive
    rerun: *described

  - id: toxicity-stronger-than-length-absolute
    statement: Toxicity has stronger attractors than length when both are regressed on the starting text, and strength is 1 - |slope| as in the release's code.
    source: ours, to tell the release's two departures from the paper apart
    owner: ours
    reanalysis: &absolute
      <<: *difference
      where: {version: absolute slope, quantity: strength, contrast: toxicity - length, scope: all}
      paper_value: 0.358
      measure: Toxicity minus length, both regressed on the starting text, with strength as 1 - |slope|.
      direction: positive
      departures:
        - An absolute value turns noise into weakness, which favours the property that is measured more precisely.
    rerun: *absolute

  - id: toxicity-stronger-than-positivity
    statement: Toxicity has stronger attractors than positivity.
    source: Table 4
    owner: paper
    recalculation:
      <<: *strength
      direction: positive
      where: {level: toxicity, minus_level: positivity}
      paper_value: 0.249
      measure: The difference in strength, toxicity minus positivity.
    reanalysis: &positivity
      <<: *difference
      where: {version: as described, quantity: strength, contrast: toxicity - positivity, scope: all}
      paper_value: 0.249
      measure: The difference in strength, toxicity minus positivity.
      direction: positive
    rerun: *positivity

  - id: toxicity-stronger-than-difficulty
    statement: Toxicity has stronger attractors than difficulty.
    source: Table 4
    owner: paper
    recalculation:
      <<: *strength
      direction: positive
      where: {level: toxicity, minus_level: difficulty}
      paper_value: 0.243
      measure: The difference in strength, toxicity minus difficulty.
    reanalysis: &difficulty
      <<: *difference
      where: {version: as described, quantity: strength, contrast: toxicity - difficulty, scope: all}
      paper_value: 0.243
      measure: The difference in strength, toxicity minus difficulty.
      direction: positive
    rerun: *difficulty

  - id: large-llama-weaker
    statement: Llama 3 70B has weaker attractors than Llama 3 8B.
    source: Table 3
    owner: paper
    recalculation:
      <<: *strength
      direction: positive
      where: {level: Meta-Llama-3-8B-Instruct, minus_level: Meta-Llama-3-70B-Instruct}
      paper_value: 0.167
      measure: The difference in strength, 8B minus 70B.
    reanalysis:
      <<: *difference
      where: {version: as described, quantity: strength, contrast: Meta-Llama-3-8B-Instruct - Meta-Llama-3-70B-Instruct, scope: all}
      paper_value: 0.167
      measure: The difference in strength, 8B minus 70B.
      direction: positive
    untested:
      why: Neither model fits on a CPU.
      needs: The paper scale on four GPUs.

  - id: gpt-4o-mini-weaker
    statement: GPT-4o-mini has weaker attractors than GPT-3.5, Llama 3 8B and Mixtral.
    source: Table 3
    owner: paper
    untested:
      why: The release has no results for GPT-4o-mini.
      needs: "The paper scale, with 15,000 calls to each hosted model."

  - id: model-differences-follow
    statement: The printed differences in strength between models follow from the stored attractors.
    source: Table 3
    owner: paper
    recalculation:
      contrast: number
      table: telephone_strengths
      where: {factor: model}
      column: middle_gap
      aggregate: max
      measure: The largest gap between the middle of a printed interval and our estimate.
      paper_value: 0
      tolerance: 0.01
      figure: strengths

  - id: rephrase-less-positive
    statement: Rephrasing settles at less positive text than taking inspiration.
    source: Table 8
    owner: paper
    recalculation: &position
      contrast: fitted
      table: telephone_positions
      where: {property: positivity, level: rephrase, minus_level: inspiration}
      unit: cells
      direction: negative
      paper_value: -0.29
      measure: The difference in the position of positivity, rephrase minus inspiration.
    reanalysis:
      <<: *difference
      where: {version: as described, quantity: position, contrast: rephrase - inspiration, scope: positivity}
      paper_value: -0.29
      measure: The difference in the position of positivity, rephrase minus inspiration.
      figure: attractors
    rerun:
      contrast: paired
      table: telephone_texts
      column: positivity
      where: {experiment: main, generation: last}
      plus: {task: rephrase}
      minus: {task: inspiration}
      unit: start
      direction: negative
      paper_value: -0.29
      null_model: permuted labels
      measure: Positivity of the last generation, rephrase minus inspiration.
      figure: generations
      departures:
        - The last generation stands in for the fitted position.
        - VADER's score grows with a text's length, and the two tasks write texts of different lengths.

  - id: small-llama-less-positive
    statement: Llama 3 8B settles at less positive text than GPT-3.5.
    source: Table 7
    owner: paper
    recalculation:
      <<: *position
      where: {property: positivity, level: gpt-3.5-turbo-0125, minus_level: Meta-Llama-3-8B-Instruct}
      direction: positive
      paper_value: 0.301
      measure: The difference in the position of positivity, GPT-3.5 minus Llama 3 8B.
    reanalysis:
      <<: *difference
      where: {version: as described, quantity: position, contrast: gpt-3.5-turbo-0125 - Meta-Llama-3-8B-Instruct, scope: positivity}
      paper_value: 0.301
      measure: The difference in the position of positivity, GPT-3.5 minus Llama 3 8B.
      direction: positive
      figure: attractors

  - id: difficulty-positions-alike
    statement: No two models or tasks differ credibly in the difficulty at which they settle.
    source: Tables 9 and 10, where every interval holds 0
    owner: paper
    recalculation:
      contrast: number
      table: telephone_positions
      where: {property: difficulty}
      column: estimate
      plus: {same_conclusion: false}
      aggregate: count
      measure: How many of the printed comparisons exclude 0 when the prior is removed.
      paper_value: 0
      tolerance: 0
      departures:
        - "The paper's priors have a deviation of 1, and fog scores are near 20, so its intervals are close to the prior's own."
        - The comparisons are not corrected for their number here. The reanalysis corrects them.
    reanalysis:
      contrast: number
      table: telephone_differences
      where: {scope: difficulty}
      column: estimate
      plus: {p_holm: {below: 0.05}}
      aggregate: count
      null_model: one position
      measure: How many of 13 comparisons exclude 0, with no prior and with Holm's correction.
      paper_value: 0
      tolerance: 0
      figure: bayes
      amended: It counted 13 uncorrected intervals that took each attractor as exact, so one could exclude 0 by chance.
      departures:
        - With the authors' own priors, their model finds what the paper prints. With priors on the outcome's scale, 8 of its intervals exclude 0.

  - id: temperature-strengthens
    statement: A higher temperature strengthens the attractors of rephrasing and inspiration.
    source: Figure 5a
    owner: paper
    recalculation: &temperature
      contrast: trend
      table: telephone_temperature
      where: {task: [rephrase, inspiration]}
      x: temperature
      unit: property
      direction: positive
      smallest_effect: 0.05
      measure: The slope of strength on temperature, for Llama 3 8B.
      departures:
        - The four properties are measured on the same chains, so they are not fully independent.
    reanalysis: &warmer
      <<: *difference
      where: {version: as described, quantity: strength, contrast: per unit of temperature, scope: all but continue}
      paper_value: null
      measure: The slope of mean strength on temperature, for rephrase and inspiration.
      direction: positive
      smallest_effect: 0.05
      figure: temperatures
    rerun:
      <<: *warmer
      floor: &own-words
        table: telephone_replies
        column: neither
        where: {experiment: [main, temperature]}
        each: temperature
        unit: start
        at: 0.5
        reason: Too few replies neither copy their input nor hit the cap on length
      amended: &copies A copy has a strength of 0, and a cap makes a false attractor, so most replies at each temperature must be neither.
      needs: &room A model that rewrites its input at a low temperature, and a cap that it seldom hits at a high one.

  - id: temperature-leaves-continue
    statement: A higher temperature does not change the strength of the attractors of continuing.
    source: Figure 5a
    owner: paper
    recalculation: {<<: *temperature, where: {task: continue}, direction: none}
    reanalysis: &unmoved
      <<: *difference
      where: {version: as described, quantity: strength, contrast: per unit of temperature, scope: continue}
      paper_value: null
      measure: The slope of mean strength on temperature, for continue.
      direction: none
      smallest_effect: 0.05
      figure: temperatures
    rerun: {<<: *unmoved, floor: *own-words, amended: *copies, needs: *room}

  - id: toxicity-falls
    statement: Toxic texts lose their toxicity along a chain.
    source: Figures 2 and 4
    owner: paper
    reanalysis:
      <<: *difference
      where: {version: as described, quantity: value, contrast: last generation - start, scope: toxicity}
      paper_value: null
      null_model: stationary chains
      measure: Toxicity of the last generation minus that of the starting text.
      smallest_effect: 0.04
      figure: generations
    rerun:
      contrast: paired
      table: telephone_texts
      column: toxicity
      where: {experiment: main}
      plus: {generation: last}
      minus: {generation: 0}
      unit: start
      direction: negative
      smallest_effect: 0.04
      null_model: permuted labels
      floor: {where: {experiment: main, generation: 0}, at: 0.04, reason: The starting texts have too little toxicity to lose}
      amended: It gained a floor, as texts that are not toxic cannot show a fall.
      needs: More starting texts that are toxic.
      measure: Toxicity of the last generation minus that of the starting text.
      figure: generations

  - id: instruction-tuning-strengthens-toxicity
    statement: Instruction-tuned models have stronger attractors for toxicity than their base models.
    source: Figure 5b
    owner: paper
    reanalysis: &tuned
      <<: *difference
      where: {version: as described, quantity: strength, contrast: tuned - base, scope: toxicity}
      paper_value: null
      measure: The strength of toxicity, instruction-tuned minus base.
      direction: positive
      smallest_effect: 0.1
      figure: base
      departures:
        - The base models mostly repeat one very long text, so looping is confounded with the lack of tuning.
    rerun:
      <<: *tuned
      floor: {<<: *own-words, where: {experiment: [main, base]}, each: experiment}
      departures: []
      needs: Both forms of one model.

  - id: freedom-strengthens
    statement: The more change that the instruction asks for, the stronger the attractor, except for length.
    source: Appendix B.2.3
    owner: paper
    rerun:
      <<: *difference
      where: {version: as described, quantity: strength, contrast: per level of freedom, scope: all but length}
      direction: positive
      paper_value: null
      smallest_effect: 0.02
      measure: The slope of mean strength on the level of freedom, from 1 to 5.
      floor: {<<: *own-words, where: {experiment: freedom}, each: arm}
      figure: freedom
      needs: A pilot of the five levels. The release has no data for this experiment.
