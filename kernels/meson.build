kernel_source = custom_target('kernel-source',
  input: 'entry.cl',
  output: 'kernel-source.c',
  depfile: 'kernel-source.d',
  command: [python, files('embed.py'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
)
