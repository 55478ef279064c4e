plug_in_dependencies += dependency(gimp3 ? 'gimpui-3.0' : 'gimpui-2.0', include_type: 'system')
plug_in_sources += files(
  'control.c',
  'form.c',
  'memory.c',
  'menu.c',
  'mnemonics.c',
  'plain.c',
  'widgets.c',
)
if gimp3
  plug_in_sources += files('shell.c', 'toolkit.c')
else
  plug_in_sources += files('../v2/dialog-shell.c', '../v2/dialog-toolkit.c')
endif
