name: The telephone game
question: Does a text drift to a set style as models rewrite it?
says: >-
  The paper claims that when models rewrite a text again and again, its tone, difficulty and length keep drifting, towards set values that it calls attractors.
method: >-
  The authors gave a text to a model, gave the reply to the model again, and so on. They measured each text's toxicity, positivity, difficulty and length.
scale:
  Models: Six, including GPT-3.5 and Llama 3 with 70 billion parameters
  Starting texts: 20, each used 5 times
  Rewrites of each: "50"
headlines:
  iteration-adds-to-one-step: A text keeps changing after the first rewrite, so one reply does not show where it ends up.
  continue-stronger-than-inspiration: Texts are pulled harder towards set values when a model continues them than when it takes inspiration from them.
  toxicity-stronger-than-length-as-described: A text's rudeness is pulled harder towards a set value than its length is.
terms:
  chain: A text that a model rewrites again and again, each time seeing only the last version.
  generation: One rewrite. Generation 0 is the starting text.
  attractor: The value that chains drift towards, such as a typical length. Its position is that value.
  strength: How far chains forget where they began. At 0 they keep their starting values, and at 1 they forget them. It is 1 minus the slope of last values on first.
  toxic: Rude or hateful, as a classifier scores it, from 0 to 1.
  positive: Positivity is a text's mood, from -1 to 1, by the VADER word list.
  difficulty: The years of schooling that a text takes to read, by the Gunning fog index.
  cell: One model on one task, measured on one property.
  temperature: How much chance goes into a model's choice of words.
  release: The code and data that the authors published.
  base model: A model that has not been tuned to follow instructions.
  cosine: Cosine similarity says how alike two texts are in meaning, up to 1.
notes:
  toxicity-stronger-than-length-as-described: >-
    The paper's text and its code measure this differently. The text compares a chain's end with its starting text; for length, the code compares it with the first reply.
    The paper's value follows the code. Ours follows the text, on the five of its six models whose data were released, and that accounts for most of the gap between them.
    In our own large run the two ways agree, on a gap that is under half of the paper's. Without the chains that hit our cap on length, its interval holds 0.
  spread-converges: >-
    The starting texts were chosen to lie far apart, in the paper and in our runs. That makes it easier for chains to end closer together.
  instruction-tuning-strengthens-toxicity: >-
    In our large run, rude texts lose nearly all their toxicity with the base model too, which leaves tuning no room to do more.
    That model seldom stops by itself, so its reply is its first paragraph.
  freedom-strengthens: >-
    By the paper's measure, our small model forgets nearly all of its starting text even when asked for a very slight change, which leaves little room for a stronger pull.
runs:
  telephone-release: We took the scores of the authors' own chains, for five of their six models, and fitted every attractor again.
  telephone-cpu: >-
    SmolLM2-135M-Instruct and SmolLM2-360M-Instruct rephrased, took inspiration from or continued {{ claim("iteration-adds-to-one-step", "telephone-cpu").n }} human texts,
    {{ setting("telephone-cpu", "telephone.generations") }} times over. Replies were cut off at {{ setting("telephone-cpu", "telephone.sampling.max_new_tokens") }} tokens.
  telephone-open: >-
    SmolLM2-135M-Instruct and SmolLM2-360M-Instruct rephrased, took inspiration from or continued {{ claim("iteration-adds-to-one-step", "telephone-open").n }} model-written texts,
    {{ setting("telephone-open", "telephone.generations") }} times over. Replies were cut off at {{ setting("telephone-open", "telephone.sampling.max_new_tokens") }} tokens.
  telephone-large: >-
    SmolLM2-360M-Instruct rephrased, took inspiration from or continued {{ claim("iteration-adds-to-one-step", "telephone-large").n }} texts, {{ setting("telephone-large", "telephone.generations") }} times over.
    A third are rude texts that a language model wrote, and the rest are paragraphs of old books and a speech. Some texts also went to the base model, had five levels of freedom,
    or were followed for {{ setting("telephone-large", "telephone.experiments.long.generations") }} rewrites. The texts, settings and tests were frozen beforehand.
finding:
  rests_on:
    telephone-release:
      iteration-adds-to-one-step: replicated
      continue-stronger-than-inspiration: not tested
      toxicity-stronger-than-length-as-described: smaller
      attractors-exist: not tested
      positivity-rises: replicated
    telephone-large:
      iteration-adds-to-one-step: replicated
      continue-stronger-than-inspiration: inconclusive
      toxicity-stronger-than-length-as-described: replicated
      attractors-exist: not tested
      toxicity-falls: replicated
      positivity-rises: replicated
      rephrasing-loses-meaning: replicated
  answer: It drifts, but we could not show that it settles
  found: >-
    In a run planned in advance, texts that one small model (SmolLM2-360M) rewrote [did keep drifting](iteration-adds-to-one-step) and [lost their rudeness](toxicity-falls), but
    [random noise also passes the paper's test for attractors](attractors-exist), which leaves open whether they exist.
  scale:
    Models: One, with 0.36 billion parameters
    Starting texts: '{{ claim("iteration-adds-to-one-step", "telephone-large").n }}, most of them used once'
    Rewrites of each: '{{ setting("telephone-large", "telephone.generations") }}, and {{ setting("telephone-large", "telephone.experiments.long.generations") }} for {{ setting("telephone-large", "telephone.experiments.long.starts") }} of the texts'
  caveat: >-
    By the paper's measure, our small model soon forgets nearly all of its starting text, however it is asked to rewrite it. That leaves little room to see whether one way of rewriting pulls harder than another, as the paper says.
  ours: >-
    Texts [go on growing more positive](positivity-rises) after the first rewrite, in our run and in the authors'.
    A text that is only to be rephrased [goes on losing its meaning](rephrasing-loses-meaning).
