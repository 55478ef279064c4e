base = declare_dependency(
  link_with: static_library('base',
    'base.c', 'child.c', 'link.c', 'memory.c', 'notices.c', 'output-file.c', 'paths.c',
    'progress.c', 'shared-file.c', 'suggest.c', 'terminal.c', 'threads.c',
    include_directories: includes,
    dependencies: [glib, gio, libm],
  ),
  include_directories: includes,
  dependencies: [glib, gio, libm],
)
