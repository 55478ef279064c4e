gegl = dependency('gegl-0.4', include_type: 'system')

plug_in_dependencies = [batch, gimp, gegl]
plug_in_sources = files('apply.c', 'input.c', 'output.c', 'tiles.c', '../gegl/buffer-surface.c')
if gimp3
  plug_in_sources += files('config.c', 'devices-procedure.c', 'filter-procedure.c', 'i18n.c', 'main.c', 'version.c')
else
  subdir('v2')
endif
subdir('dialog')
subdir('batch')

plugindir = get_option('plugindir')
if plugindir == ''
  plugindir = gimp.get_variable('gimplibdir') / 'plug-ins'
endif

plug_in = executable('tessera', plug_in_sources,
  dependencies: plug_in_dependencies,
  install: true,
  install_dir: plugindir / 'tessera',
)
