formats = declare_dependency(
  link_with: static_library('formats',
    'csv-file.c',
    'csv.c',
    'descriptor-file.c',
    'job-files.c',
    'paths.c',
    'raster.c',
    dependencies: job,
  ),
  dependencies: job,
)

# The engine and its tests build without GIMP, and so without the codecs that it brings.
if gimp.found()
  codecs = [dependency('libpng', version: '>=1.6.32', include_type: 'system'),
            dependency('lcms2', include_type: 'system')]
  pictures = declare_dependency(
    link_with: static_library('pictures', 'header.c', 'png-file.c', 'png-profile.c',
      dependencies: [formats, codecs],
    ),
    dependencies: [formats, codecs],
  )
endif
