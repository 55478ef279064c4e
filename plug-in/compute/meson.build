# The registry compiles it, for each family of kernels.
builtin_kernels = files('builtin-kernels.c')

compute = declare_dependency(
  link_with: static_library('compute',
    'base.c',
    'builtin.c',
    'cache.c',
    'choose.c',
    'crash-guard.c',
    'cut.c',
    'device.c',
    'opencl-list.c',
    'opencl-loader.c',
    'opencl-program.c',
    'opencl.c',
    'pipeline.c',
    'progress.c',
    'strips.c',
    'surface.c',
    'threads.c',
    include_directories: includes,
    dependencies: [glib, libm],
  ),
  include_directories: includes,
  dependencies: [glib, libm],
)
