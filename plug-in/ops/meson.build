ops = declare_dependency(
  link_with: static_library('ops',
    'auto-threshold.c', 'backdrop.c', 'basins.c', 'blur.c', 'canny.c', 'dense-hog.c', 'encoding.c',
    'gradient.c', 'histogram.c', 'hysteresis.c', 'labels.c', 'level-counts.c', 'listing.c',
    'measure.c', 'numerals.c', 'outliers.c', 'pieces.c', 'plane.c', 'separable.c', 'shape.c',
    'split.c', 'squares.c', 'stencil.c', 'stretch.c', 'threshold.c',
    dependencies: [compute, params, babl],
  ),
  dependencies: [compute, params, babl],
)

# The families of kernels that any filter may use.
operation_kernels = []
foreach family : ['gradient', 'labels', 'match', 'plane', 'stencil']
  operation_kernels += 'kernels/@0@/all.cl'.format(family)
endforeach
