plug_in_sources += files('config.c', 'dialog-toolkit.c', 'dialog-window.c', 'in-gimp.c',
  'live-filters.c', 'main.c', 'version.c')
