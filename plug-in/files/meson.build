xxhash = dependency('libxxhash', version: '>=0.8', include_type: 'system').partial_dependency(compile_args: true)

formats = declare_dependency(
  link_with: static_library('formats',
    'descriptor-file.c', 'digest.c', 'migrations.c', 'npy.c', 'palette-file.c', 'presets.c',
    'record.c', 'svg.c', 'text-file.c',
    dependencies: [runner, xxhash],
  ),
  dependencies: [runner, xxhash],
)
