codecs = [
  dependency('libpng', version: '>=1.6.32', include_type: 'system'),
  dependency('libjpeg', include_type: 'system'),
  dependency('libtiff-4', version: '>=4.5', include_type: 'system'),
  dependency('libexif', include_type: 'system'),
  dependency('lcms2', include_type: 'system'),
]

pictures = declare_dependency(
  link_with: static_library('pictures',
    'calibration.c', 'exif.c', 'geotiff.c', 'header.c', 'imagej.c', 'instruments.c',
    'jpeg-reader.c', 'jpeg-writer.c', 'ome.c', 'picture-file.c', 'png-reader.c', 'png-writer.c',
    'profile.c', 'raster.c', 'result-file.c', 'samples.c', 'tiff-blocks.c', 'tiff-file.c',
    'tiff-pages.c', 'tiff-reader.c', 'tiff-stream.c', 'tiff-writer.c', 'unpack.c', 'writing.c',
    dependencies: [tables, codecs],
  ),
  dependencies: [tables, codecs],
)
