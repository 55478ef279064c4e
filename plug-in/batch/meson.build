csv = declare_dependency(
  link_with: static_library('csv',
    'csv-file.c',
    'csv.c',
    dependencies: [filters],
  ),
  dependencies: [filters],
)

# The engine and its tests build without the rest, and so without its codecs.
if gimp.found()
  codecs = [dependency('libpng', version: '>=1.6.32', include_type: 'system'),
            dependency('lcms2', include_type: 'system')]
  batch_settings = declare_dependency(
    link_with: static_library('batch-settings', 'link.c', 'raster.c', 'settings.c',
      dependencies: filters,
    ),
    dependencies: filters,
  )
  batch = declare_dependency(
    link_with: static_library('batch',
      'batch.c',
      'conveyor.c',
      'header.c',
      'inputs.c',
      'names.c',
      'outputs.c',
      'paths.c',
      'png-file.c',
      'png-profile.c',
      'recipe.c',
      'table.c',
      dependencies: [csv, batch_settings, codecs],
    ),
    dependencies: [csv, batch_settings, codecs],
  )
endif
