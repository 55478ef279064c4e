plug_in_dependencies += dependency(gimp3 ? 'gimpui-3.0' : 'gimpui-2.0', include_type: 'system')
plug_in_sources += files(
  'backdrop.c',
  'canvas.c',
  'control.c',
  'count-panel.c',
  'devices-dialog.c',
  'filter-dialog.c',
  'form.c',
  'memory.c',
  'menu.c',
  'mnemonics.c',
  'palette-panel.c',
  'panel.c',
  'plain.c',
  'preview.c',
  'sketch.c',
  'task.c',
  'widgets.c',
)
if gimp3
  plug_in_sources += files('shell.c', 'toolkit.c')
endif
