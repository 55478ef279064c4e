plug_in_sources += files('devices-procedure.c', 'filter-procedure.c', 'i18n.c', 'main.c', 'version.c')
