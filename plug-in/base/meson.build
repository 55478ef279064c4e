base = declare_dependency(
  link_with: static_library('base',
    'base.c', 'notices.c', 'output-file.c', 'paths.c', 'progress.c', 'shared-file.c', 'suggest.c',
    'threads.c',
    include_directories: includes,
    dependencies: [glib, gio, libm],
  ),
  include_directories: includes,
  dependencies: [glib, gio, libm],
)
