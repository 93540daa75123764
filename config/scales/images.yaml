# DELEGATE-52's relay of images, with three editors that edit nothing: docs/images.md.
# For `./run delegate --config scale=images`.
extends: cpu

delegate:
  models: []
  conditions: {distractors: null, larger: null}
  images:
    editors:
      nothing: {kind: nothing}
      jpeg: {kind: jpeg, quality: 75} # Pillow's default
      autoencoder: {kind: autoencoder, source: sd-vae}
