plug_in_dependencies += dependency(gimp3 ? 'gimpui-3.0' : 'gimpui-2.0', include_type: 'system')
plug_in_sources += files(
  'batch-dialog.c', 'batch-window.c', 'canvas.c', 'column-histogram.c', 'control.c', 'devices-dialog.c',
  'downsampler.c', 'figures.c', 'filter-dialog.c', 'form.c', 'histogram.c', 'list-model.c', 'list.c',
  'menu.c', 'mnemonics.c', 'nested.c', 'number-control.c', 'panes.c', 'plain.c', 'pointer.c', 'preferences.c', 'presets.c',
  'preview-source.c', 'preview.c', 'region-frame.c', 'save-table.c', 'scale-bar-dialog.c', 'scale-offers.c',
  'side-files.c', 'table-view.c', 'task.c', 'widgets.c',
  'custom/choices.c', 'custom/conditions.c', 'custom/corrections.c', 'custom/count.c', 'custom/custom.c',
  'custom/dialog.c', 'custom/find.c', 'custom/intensities.c', 'custom/matching.c', 'custom/objects.c',
  'custom/palette.c', 'custom/picker.c', 'custom/regions.c', 'custom/sampling.c', 'custom/sizes.c',
  'custom/sketch.c', 'custom/flats.c', 'custom/thumbnails.c', 'custom/walk.c',
)

thumbnails = meson.project_source_root() / 'data' / 'thumbnails'
plug_in_sources += import('gnome').compile_resources('thumbnails', thumbnails / 'thumbnails.gresource.xml',
  source_dir: '..' / '..' / '..' / 'data' / 'thumbnails')
