ops = declare_dependency(
  link_with: static_library('ops',
    'auto-threshold.c', 'basins.c', 'blur.c', 'canny.c', 'dense-hog.c', 'encoding.c', 'flow.c',
    'gradient.c', 'histogram.c', 'labels.c', 'level-counts.c', 'measure.c', 'morphology.c',
    'outliers.c', 'overlay.c', 'pieces.c', 'plane.c', 'resize.c', 'runs.c', 'separable.c',
    'source.c', 'split.c', 'squares.c', 'stencil.c', 'stretch.c', 'threshold.c', 'tone.c',
    dependencies: [compute, params, babl],
  ),
  dependencies: [compute, params, babl],
)

# The families of kernels that any filter may use.
operation_kernels = []
foreach family : ['blur', 'dense-hog', 'gradient', 'labels', 'match', 'plane', 'stencil']
  operation_kernels += 'kernels/@0@/all.cl'.format(family)
endforeach
