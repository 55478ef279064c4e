plug_in_sources += files('dialog-toolkit.c', 'dialog-window.c', 'main.c', 'version.c')
