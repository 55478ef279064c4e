batch_settings = declare_dependency(
  link_with: static_library('batch-settings', 'link.c', 'settings.c', dependencies: formats),
  dependencies: formats,
)

batch = declare_dependency(
  link_with: static_library('batch',
    'batch.c',
    'inputs.c',
    'names.c',
    'outputs.c',
    'resume-index.c',
    'scheduler.c',
    'steps.c',
    dependencies: [batch_settings, pictures],
  ),
  dependencies: [batch_settings, pictures],
)
