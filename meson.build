project('tessera', 'c',
  version: '2.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>=0.61',
  default_options: ['c_std=gnu11', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
python = find_program('python3')
windows = host_machine.system() == 'windows'

add_project_arguments(
  '-DGETTEXT_PACKAGE="tessera"',
  '-DTESSERA_VERSION="@0@"'.format(meson.project_version()),
  '-DCL_TARGET_OPENCL_VERSION=120',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wshadow',
  # A fused multiply-add would make results depend on the processor.
  '-ffp-contract=off',
  language: 'c',
)

# The built-in path is the kernels as C, for each of these.  Sanitizers need only one.
instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64' and not get_option('baseline_only') and get_option('b_sanitize') == 'none'
  avx2 = ['-mavx2', '-mbmi2', '-mpopcnt']
  avx512 = ['-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vbmi', '-mprefer-vector-width=512']
  instruction_sets += {'avx2': avx2, 'avx512': avx2 + avx512}
  add_project_arguments('-DTESSERA_HAS_AVX', language: 'c')
endif

# What every program is linked with.
program_parts = []
if windows
  program_parts = import('windows').compile_resources('build-aux/windows/program.rc',
    depend_files: 'build-aux/windows/program.manifest', include_directories: 'build-aux/windows')
  # mingw-w64's headers include one that clang has deprecated.
  add_project_arguments(cc.get_supported_arguments('-Wno-#warnings'), language: 'c')
  # As much stack as Linux gives.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
endif

includes = include_directories('.', 'plug-in')
glib = [dependency('glib-2.0', version: '>=2.68', include_type: 'system'), dependency('gmodule-no-export-2.0', include_type: 'system')]
gio = dependency('gio-2.0', include_type: 'system')
# Declared in every build, so that clang-tidy finds it.
thread_sanitizer = static_library('thread-sanitizer', 'tests/thread-sanitizer.c', dependencies: glib)
if get_option('b_sanitize') == 'thread'
  wrapped = []
  foreach name : ['async_queue_push', 'async_queue_pop', 'async_queue_try_pop', 'async_queue_timeout_pop',
                  'async_queue_push_front', 'thread_pool_new', 'thread_pool_push', 'thread_pool_free',
                  'rec_mutex_lock', 'rec_mutex_unlock',
                  'mutex_lock', 'mutex_unlock', 'cond_wait_until', 'atomic_rc_box_release_full']
    wrapped += '-Wl,--wrap=g_' + name
  endforeach
  glib += declare_dependency(
    link_with: thread_sanitizer,
    link_args: wrapped,
  )
endif
babl = dependency('babl-0.1', 'babl', version: '>=0.1.98', include_type: 'system')
libm = cc.find_library('m', required: false)
cc.has_header('CL/cl.h', required: true)

gimp_choice = get_option('gimp')
gimp = dependency('', required: false)
if gimp_choice in ['auto', '3']
  gimp = dependency('gimp-3.0', required: gimp_choice == '3', include_type: 'system')
endif
if gimp_choice in ['auto', '2.10'] and not gimp.found()
  gimp = dependency('gimp-2.0', version: '>=2.10.34', include_type: 'system')
endif
# Built without GIMP, the command looks for GIMP 3 when it needs one.
gimp3 = not gimp.found() or gimp.version().version_compare('>=2.99')

subdir('plug-in')
subdir('plug-in/filters')
subdir('tests/example')
subdir('build-aux/registry')
subdir('plug-in/command')
if gimp.found()
  subdir('plug-in/gimp')
  subdir('plug-in/gegl')
  subdir('po')
  subdir('data')
  subdir('docs')
endif
subdir('tests')
