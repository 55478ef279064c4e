plug_in_dependencies += folders
plug_in_sources += files('load.c', 'run.c', 'serve.c')
if gimp3
  plug_in_sources += files('procedure.c', 'version.c')
else
  plug_in_sources += files('../v2/batch-procedure.c', '../v2/batch-version.c')
endif
