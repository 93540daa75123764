name: DELEGATE-52
question: Do models damage the documents that they edit?
says: The paper claims that a model which edits a document again and again loses or corrupts more and more of it.
method: >-
  The authors asked a model to make an edit and then to undo it, ten times over. A faultless editor would hand back the document that it began with.
scale:
  Models: 19, including the strongest on sale
  Documents: 310 real ones of several pages, in 52 formats
  Edits of each: "20"
headlines:
  documents-degrade: The more edits a model makes, the more of the document is lost.
  delegation-corrupts: After repeated edits, the document can no longer be relied on.
  tools-do-not-help: Giving the model tools to read, write and run code makes the damage worse.
terms:
  relay: A document that a model edits again and again.
  round trip: An edit, and then its undoing in a fresh conversation.
  interaction: One request to the model. A round trip has two.
  score: How much of the starting document is left, from 0 to 100 points.
  earned score: The score, or 0 if the model did not make the edit that it then had to undo.
  domain: A document's format, such as a ledger or a calendar.
  environment: A document, with the edits that can be asked of it.
  distractor: A file that the model is shown and that the edit does not need.
  harness: A program that lets the model work on files through tools, and not by writing them out.
  critical failure: A fall of 10 points or more in one round trip.
  ready: The paper's word for a score of 98 or more.
  control: An editor that makes no edit, to show what is lost without one.
  autoencoder: The part of an image model that compresses a picture and draws it again.
notes:
  loss-is-sparse-and-severe: >-
    One of our five edits changes about half of a document's records, and it was most often the worst round trip. The effect is nearly as large without it.
  documents-degrade: >-
    Our score is harsher than the paper's, which gives part of the credit for a record with a wrong word. The figure shows both.
runs:
  delegate-cpu: >-
    SmolLM2-360M-Instruct and SmolLM2-1.7B-Instruct made {{ setting("delegate-cpu", "delegate.protocol.round_trips") }} round trips of easy edits in
    {{ rows("delegate-cpu", "delegate_documents").distinct("environment") }} generated documents, of {{ setting("delegate-cpu", "delegate.generated.records") }} records each.
  delegate-open: >-
    SmolLM2-360M-Instruct and SmolLM2-1.7B-Instruct made {{ setting("delegate-open", "delegate.protocol.round_trips") }} round trips of easy edits in
    {{ rows("delegate-open", "delegate_documents").distinct("environment") }} generated documents, of {{ setting("delegate-open", "delegate.generated.records") }} records each.
  delegate-large: >-
    SmolLM2-360M-Instruct and SmolLM2-1.7B-Instruct made {{ setting("delegate-large", "delegate.protocol.round_trips") }} round trips of easy edits in
    {{ rows("delegate-large", "delegate_documents", condition="main").distinct("environment") }} generated documents, of about {{ setting("delegate-large", "delegate.generated.records") }} records each. The larger model also had documents of twice that size.
    The documents, edits and tests were frozen beforehand.
  delegate-images: >-
    We passed {{ claim("images-fade-with-no-edit", "delegate-images").n }} photographs 20 times through each of three editors that edit nothing.
    One hands the image back, one saves it as a JPEG, and one passes it through Stable Diffusion's autoencoder.
finding:
  rests_on:
    delegate-large:
      documents-degrade: replicated
      delegation-corrupts: replicated
      plain-score-is-unfit: replicated
      loss-is-sparse-and-severe: replicated
      unmade-edits-flatter-the-score: replicated
    delegate-images: {images-fade-with-no-edit: replicated}
  answer: Small models do
  found: >-
    In a run planned in advance, two small models (SmolLM2-360M and 1.7B) did [lose more as the edits piled up](documents-degrade), [in a few large drops](loss-is-sparse-and-severe),
    and [left only {{ ((98 + claim("plain-score-is-unfit", "delegate-large").estimate) / 100) | like("0%") }} of a short document intact](plain-score-is-unfit) after {{ 2 * setting("delegate-large", "delegate.protocol.round_trips") }} edits,
    or [{{ ((98 + claim("delegation-corrupts", "delegate-large").estimate) / 100) | like("0%") }} if it counts as lost when its last edit was not made](delegation-corrupts).
  scale:
    Models: Two, with 0.36 and 1.7 billion parameters
    Documents: '{{ rows("delegate-large", "delegate_documents", condition="main").distinct("environment") }} generated lists of about {{ setting("delegate-large", "delegate.generated.records") }} entries, in {{ claim("delegation-corrupts", "delegate-large").n }} formats'
    Edits of each: '{{ 2 * setting("delegate-large", "delegate.protocol.round_trips") }}'
  caveat: >-
    That weak models damage documents is no surprise. The paper's point is that the strongest do too, and we have tested none of those.
    Our score is also harsher than the paper's, which gives part of the credit for an entry with a wrong word.
  ours: >-
    A model that ignores the request hands the document back intact, by the paper's score and by ours. For our small models, [scores are lower when only edits that were really made count](unmade-edits-flatter-the-score).
    The authors checked a sample, and found that their models seldom ignore it.
    The paper's image models keep 11 to 30 points of 100. With no edit at all, just compressing and redrawing a photograph 20 times, as Stable Diffusion does,
    [leaves only {{ (74.5 - claim("images-fade-with-no-edit", "delegate-images").estimate) | like("0") }}](images-fade-with-no-edit).
