gegl = dependency('gegl-0.4', version: '>=0.4.42', include_type: 'system')

plug_in_dependencies = [engine, gimp, gegl]
plug_in_sources = files('apply.c', 'call-text.c', 'filter-call.c', 'image-scale.c', 'input.c', 'last-values.c',
  'layer-size.c', 'layers.c', 'measured.c', 'measurement.c', 'origin.c', 'outlines.c', 'output.c', 'parasites.c',
  'partners.c', 'path.c', 'procedures.c', 'replace.c', 'scale-bar-layout.c', 'scale-bar.c',
  'set-scale.c', 'show-table.c', 'state.c', 'stored-scale.c', 'stored-tables.c', 'tiles.c',
  '../gegl/buffer-surface.c')
subdir(gimp3 ? 'v3' : 'v2')
subdir('dialog')
subdir('batch')

plugindir = get_option('plugindir')
if plugindir == ''
  plugindir = gimp.get_variable('gimplibdir') / 'plug-ins'
endif

# All of the plug-in but its filters.
plug_in_code = declare_dependency(
  link_whole: static_library('plug-in', plug_in_sources, dependencies: plug_in_dependencies),
  dependencies: plug_in_dependencies,
)

plug_in = executable('tessera', program_parts,
  win_subsystem: 'windows',
  dependencies: [plug_in_code, registries['shipped']],
  install: true,
  install_dir: plugindir / 'tessera',
)
