formats = declare_dependency(
  link_with: static_library('formats',
    'csv-file.c',
    'csv.c',
    'descriptor-file.c',
    'job-files.c',
    'paths.c',
    'shared-file.c',
    dependencies: job,
  ),
  dependencies: job,
)

codecs = [
  gio,
  dependency('libpng', version: '>=1.6.32', include_type: 'system'),
  dependency('libjpeg', include_type: 'system'),
  dependency('libtiff-4', version: '>=4.1', include_type: 'system'),
  dependency('libexif', include_type: 'system'),
  dependency('lcms2', include_type: 'system'),
]
xxhash = dependency('libxxhash', version: '>=0.8', include_type: 'system').partial_dependency(compile_args: true)

pictures = declare_dependency(
  link_with: static_library('pictures',
    'calibration.c',
    'digest.c',
    'exif.c',
    'header.c',
    'jpeg-reader.c',
    'ome.c',
    'picture-file.c',
    'png-reader.c',
    'png-result.c',
    'profile.c',
    'raster.c',
    'samples.c',
    'tiff-blocks.c',
    'tiff-file.c',
    'tiff-pages.c',
    'tiff-reader.c',
    'tiff-stream.c',
    'unpack.c',
    dependencies: [formats, codecs, xxhash],
  ),
  dependencies: [formats, codecs],
)
