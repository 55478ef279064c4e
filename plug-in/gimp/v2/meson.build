plug_in_sources += files('devices-procedure.c', 'filter-procedure.c', 'main.c', 'version.c')
