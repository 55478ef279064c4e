plug_in_sources += files('load.c', 'run.c', 'serve.c')
if gimp3
  plug_in_sources += files('procedure.c', 'version.c')
endif
