# The registry compiles it, for each family of kernels.
builtin_kernels = files('builtin-kernels.c')

compute = declare_dependency(
  link_with: static_library('compute',
    'builtin.c', 'cache.c', 'choose.c', 'cut.c', 'device.c', 'history.c', 'opencl-list.c',
    'opencl-loader.c', 'opencl-program.c', 'opencl-watch.c', 'opencl.c', 'pipeline.c', 'surface.c',
    'unused-gpus.c', 'watchdog.c',
    dependencies: base,
  ),
  dependencies: base,
)
