gegldir = get_option('gegldir')
if gegldir == ''
  gegldir = gegl.get_variable('pluginsdir')
endif

# All of the module but its filters.
module_code = declare_dependency(
  link_whole: static_library('module',
    'buffer-surface.c',
    'module.c',
    'operation.c',
    'properties.c',
    'render.c',
    'runners.c',
    c_args: ['-DG_LOG_DOMAIN="Tessera"', '-DPLUGINDIR="@0@"'.format(get_option('prefix') / plugindir)],
    dependencies: [engine, gegl],
  ),
  # It shares GIMP's process, so it keeps its symbols to itself.  Other systems do that unasked.
  link_args: host_machine.system() in ['windows', 'darwin'] ? [] : ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'],
  dependencies: [engine, gegl],
)

shared_module('tessera',
  name_prefix: '',
  dependencies: [module_code, registries['shipped']],
  install: true,
  install_dir: gegldir,
)
