batch = declare_dependency(
  link_with: static_library('batch',
    'csv.c',
    dependencies: [filters],
  ),
  dependencies: [filters],
)

# The engine and its tests build without these two libraries.
if gimp.found()
  codecs = [dependency('libpng', version: '>=1.6.32', include_type: 'system'),
            dependency('lcms2', include_type: 'system')]
  batch_settings = declare_dependency(
    link_with: static_library('batch-settings', 'link.c', 'raster.c', 'settings.c',
      dependencies: filters,
    ),
    dependencies: filters,
  )
  folders = declare_dependency(
    link_with: static_library('folders',
      'batch.c',
      'conveyor.c',
      'header.c',
      'inputs.c',
      'outputs.c',
      'png-file.c',
      'png-profile.c',
      'recipe.c',
      'table.c',
      dependencies: [batch, batch_settings, codecs],
    ),
    dependencies: [batch, batch_settings, codecs],
  )
endif
