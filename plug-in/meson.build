# The engine is all but the filters and the front ends.  These are its C files, folder by folder.
layers = {
  'base': ['base', 'link', 'memory', 'notices', 'output-file', 'paths', 'progress', 'shared-file',
    'suggest', 'threads'],
  'compute': ['buffer', 'builtin', 'cache', 'choose', 'cut', 'device', 'history', 'opencl-client',
    'opencl-device', 'opencl-list', 'opencl-program', 'opencl-server', 'opencl', 'pipeline',
    'surface', 'unused-gpus'],
  'params': ['color', 'condition', 'css-color', 'input-files', 'param', 'returns', 'settings',
    'wording'],
  'ops': ['auto-threshold', 'basins', 'blur', 'bridges', 'canny', 'centre-line', 'centre-strokes',
    'contacts', 'contours', 'corners', 'curve-fit', 'cut-runs', 'dense-hog', 'drawing', 'drawing-levels',
    'drawing-paper', 'encoding', 'flats', 'flats-paint', 'flow', 'gradient', 'histogram',
    'intensities', 'label-growth', 'label-map', 'label-sets', 'label-writer', 'labels', 'level-counts',
    'measure', 'medians', 'morphology', 'outliers', 'outline-frame',
    'overlay', 'own-heights', 'pieces', 'plane',
    'points', 'reading-order', 'region-marks', 'regions', 'resize', 'runs', 'separable', 'silhouette',
    'sizes', 'skeleton', 'skeleton-lengths', 'solids', 'source', 'split', 'split-cells', 'spot', 'squares', 'stencil',
    'stretch', 'threshold', 'tips', 'tone'],
  'match': ['by-hsv', 'by-levels', 'by-rgb', 'by-threshold', 'census', 'classifier',
    'field', 'kinds', 'levels', 'local', 'match', 'matcher'],
  'job': ['areas', 'channels', 'edits', 'end-tree', 'filter', 'frames', 'job', 'memo', 'plan', 'plot-order',
    'plotter', 'polylines', 'provenance', 'regions', 'results', 'route', 'route-shorten', 'row-tests',
    'scale', 'shown-cells', 'table'],
  'runner': ['device-report', 'runner', 'timings', 'trial'],
  'files': ['descriptor-file', 'digest', 'label-file', 'migrations', 'npy', 'palette-file', 'presets',
    'record', 'region-file', 'svg', 'text-file'],
  'files/tables': ['csv-rows', 'csv', 'job-files', 'table-file', 'table-layout'],
  'files/pictures': ['calibration', 'exif', 'geotiff', 'header', 'imagej', 'instruments',
    'jpeg-reader', 'jpeg-writer', 'ome', 'picture-file', 'png-reader', 'png-writer', 'profile',
    'raster', 'result-file', 'samples', 'tiff-blocks', 'tiff-file', 'tiff-pages', 'tiff-reader',
    'tiff-stream', 'tiff-writer', 'unpack', 'writing'],
  'batch': ['batch', 'chain', 'dispatch', 'file-edits', 'inputs', 'names', 'needs', 'outputs', 'page-task', 'pages',
    'paired-files', 'partners', 'picture', 'report', 'requests', 'row-index', 'row-pairs', 'row-settings',
    'scheduler', 'settings', 'side-records', 'table'],
}
each_system = ['child', 'connection', 'file-system', 'memory', 'shell', 'system', 'terminal']
layers += windows ? {'base/windows': each_system + 'patterns'} : {'base/posix': each_system}
engine_sources = []
foreach folder, names : layers
  foreach name : names
    engine_sources += folder / name + '.c'
  endforeach
endforeach

engine_libraries = [
  glib, gio, libm, babl,
  dependency('intl'),
  dependency('libxxhash', version: '>=0.8', include_type: 'system').partial_dependency(compile_args: true),
  dependency('libpng', version: '>=1.6.32', include_type: 'system'),
  dependency('libdeflate', include_type: 'system'),
  dependency('libjpeg', include_type: 'system'),
  dependency('libtiff-4', version: '>=4.5', include_type: 'system'),
  dependency('libexif', include_type: 'system'),
  dependency('lcms2', include_type: 'system'),
]
# These loop over whole planes on the host, which GCC vectorises only at this level.
host_loops = static_library('host-loops',
  'match/choice.c', 'match/rating.c', 'match/softness.c',
  'ops/drawing-page.c', 'ops/line-art.c', 'ops/outline-dish.c', 'ops/outline-edges.c',
  'ops/overview.c', 'ops/overview-filters.c', 'ops/overview-pieces.c',
  include_directories: includes,
  dependencies: engine_libraries,
  c_args: ['-fno-trapping-math', '-fno-math-errno'],
  override_options: get_option('optimization') == '2' ? ['optimization=3'] : [],
)
engine = declare_dependency(
  link_with: static_library('engine', engine_sources, objects: host_loops.extract_all_objects(recursive: false),
    include_directories: includes, dependencies: engine_libraries),
  include_directories: includes,
  dependencies: engine_libraries,
)

# The families of kernels that any filter may use.  The registry compiles `builtin_kernels` for each.
builtin_kernels = files('compute/builtin-kernels.c')
operation_kernels = []
foreach family : ['blur', 'dense-hog', 'drawing', 'gradient', 'labels', 'match', 'plane', 'stencil']
  operation_kernels += 'kernels/@0@/all.cl'.format(family)
endforeach
