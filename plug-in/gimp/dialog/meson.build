plug_in_dependencies += dependency(gimp3 ? 'gimpui-3.0' : 'gimpui-2.0', include_type: 'system')
plug_in_sources += files(
  'batch-dialog.c', 'batch-window.c', 'canvas.c', 'control.c', 'custom/count.c', 'custom/custom.c',
  'custom/find.c', 'custom/intensities.c',
  'custom/matching.c', 'custom/objects.c', 'custom/palette.c', 'custom/regions.c',
  'custom/choices.c', 'custom/sampling.c', 'custom/walk.c', 'devices-dialog.c', 'downsampler.c', 'figures.c', 'filter-dialog.c', 'form.c',
  'histogram.c', 'list.c', 'menu.c', 'mnemonics.c', 'plain.c', 'preferences.c', 'presets.c',
  'preview-source.c', 'preview.c', 'region-frame.c', 'scale-offers.c', 'side-files.c', 'task.c', 'widgets.c',
)

thumbnails = meson.project_source_root() / 'data' / 'thumbnails'
plug_in_sources += import('gnome').compile_resources('thumbnails', thumbnails / 'thumbnails.gresource.xml',
  source_dir: '..' / '..' / '..' / 'data' / 'thumbnails')
