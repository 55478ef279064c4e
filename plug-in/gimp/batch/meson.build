plug_in_sources += files('load.c', 'run.c', 'serve.c')
