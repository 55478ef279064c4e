plug_in_sources += files(
  'batch-procedure.c',
  'batch-version.c',
  'devices-procedure.c',
  'dialog-toolkit.c',
  'dialog-window.c',
  'i18n.c',
  'image-procedures.c',
  'main.c',
  'values.c',
  'version.c',
)
