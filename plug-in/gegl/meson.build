gegldir = get_option('gegldir')
if gegldir == ''
  gegldir = gegl.get_variable('pluginsdir')
endif

shared_module('tessera',
  'buffer-surface.c',
  'catalog.c',
  'module.c',
  'operation.c',
  'properties.c',
  'render.c',
  'runners.c',
  name_prefix: '',
  c_args: ['-DG_LOG_DOMAIN="Tessera"', '-DPLUGINDIR="@0@"'.format(get_option('prefix') / plugindir)],
  dependencies: [filters, gegl],
  # It shares GIMP's process, so it keeps its symbols to itself.  Its types and
  # threads outlive GEGL's closing it, so it is never unloaded.
  gnu_symbol_visibility: 'hidden',
  link_args: ['-Wl,--exclude-libs,ALL', '-Wl,-z,nodelete'],
  install: true,
  install_dir: gegldir,
)
