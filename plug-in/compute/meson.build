# The registry compiles it, for each family of kernels.
builtin_kernels = files('builtin-kernels.c')

compute = declare_dependency(
  link_with: static_library('compute',
    'base.c',
    'builtin.c',
    'cache.c',
    'choose.c',
    'cut.c',
    'device.c',
    'history.c',
    'opencl-list.c',
    'opencl-loader.c',
    'opencl-program.c',
    'opencl-watch.c',
    'opencl.c',
    'pipeline.c',
    'progress.c',
    'surface.c',
    'threads.c',
    'unused-gpus.c',
    'watchdog.c',
    include_directories: includes,
    dependencies: [glib, libm, dependency('threads')],
  ),
  include_directories: includes,
  dependencies: [glib, libm, dependency('threads')],
)
