name: Does decay compound?
says: We guessed that a model trained on junk would also drift further in the telephone game, and damage documents more.
method: No paper asks this. It joins three of the studies.
headlines:
  decay-compounds: With each rewrite, a junk-trained model falls further behind in keeping a text's meaning.
terms:
  junk: Short, popular tweets, which the model was trained on.
  control: Long tweets with few likes, which another copy of the model was trained on.
  chain: A text that a model rephrases again and again, each time seeing only the last version.
  generation: One rewrite.
  relay: A document that a model edits again and again.
  cosine: Cosine similarity says how alike two texts are in meaning, up to 1.
notes:
  junk-chains-shrink-faster: >-
    This claim was first worded as "the gap in length widens". Its test, frozen before the large run, looks for junk's texts to shrink, and we reworded the claim to say so after they had grown instead.
    The verdict would not survive a correction for the number of claims.
runs:
  compounding-cpu: >-
    The SmolLM2-135M models of our Brain Rot run, {{ setting("compounding-cpu", "compounding.brainrot.seeds") | length }} seeds of each, rephrased the same texts
    {{ setting("compounding-cpu", "compounding.telephone.generations") }} times over, and edited short generated documents.
  compounding-large: >-
    The SmolLM2-135M models of our large Brain Rot run, {{ setting("compounding-large", "compounding.brainrot.seeds") | length }} seeds of each, rephrased the same texts
    {{ setting("compounding-large", "compounding.telephone.generations") }} times over, and edited two short generated documents. The settings and tests were frozen beforehand.
finding:
  rests_on: {compounding-large: {decay-compounds: inconclusive, junk-chains-shrink-faster: reversed}}
  answer: We cannot tell
  found: >-
    On one tiny model (SmolLM2-135M), [we could not tell whether junk makes texts lose their meaning faster](decay-compounds), in a run too small to rule that out.
    The junk-trained models' texts [grew longer, where we had guessed shorter](junk-chains-shrink-faster).
