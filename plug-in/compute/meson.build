# The built-in path: the kernels as C, for each depth and instruction set.
instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi2', '-mpopcnt']
  avx512 = ['-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vbmi', '-mprefer-vector-width=512']
  instruction_sets += {'avx2': avx2, 'avx512': avx2 + avx512}
endif

builtin_kernels = []
foreach name, flags : instruction_sets
  foreach depth : [8, 16, 32]
    table = 'tessera_@0@_@1@'.format(name, depth)
    builtin_kernels += static_library(table, 'builtin-kernels.c',
      # The two -fno flags let loops with roots and selects vectorise.
      c_args: flags + ['-DDEPTH=@0@'.format(depth), '-DTABLE=' + table,
                       '-fno-math-errno', '-fno-trapping-math'],
      include_directories: includes,
      # Under a sanitizer, vectorising takes minutes and gains nothing.
      override_options: ['optimization=' + (get_option('b_sanitize') == 'none' ? '3' : '1'), 'debug=false'],
    )
  endforeach
endforeach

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
    'surface.c',
    kernel_source,
    include_directories: includes,
    dependencies: [glib, libm],
    link_with: builtin_kernels,
  ),
  include_directories: includes,
  dependencies: [glib, libm],
)
