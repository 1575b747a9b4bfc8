preprocessor: &front
  features: 80
  normalize: NA
encoder:
  xscaling: False
  att_context_size: [[70, 13], [70, 0]]
  conv_context_size: causal
model_defaults:
  tdt_durations: [0, 1]
  prompt_dictionary: {auto: 1, en: 0}
again: *front
