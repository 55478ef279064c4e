plug_in_sources += files(
  'batch-procedure.c',
  'batch-version.c',
  'config.c',
  'devices-procedure.c',
  'dialog-toolkit.c',
  'dialog-window.c',
  'filter-procedure.c',
  'i18n.c',
  'live-filters.c',
  'main.c',
  'scale-procedure.c',
  'version.c',
)
