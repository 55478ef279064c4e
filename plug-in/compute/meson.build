# The registry compiles it, for each family of kernels.
builtin_kernels = files('builtin-kernels.c')

compute = declare_dependency(
  link_with: static_library('compute',
    'buffer.c', 'builtin.c', 'cache.c', 'choose.c', 'cut.c', 'device.c', 'history.c',
    'opencl-client.c', 'opencl-device.c', 'opencl-list.c', 'opencl-program.c', 'opencl-server.c',
    'opencl.c', 'pipeline.c', 'surface.c', 'unused-gpus.c',
    dependencies: base,
  ),
  dependencies: base,
)
