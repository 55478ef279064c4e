pages = files('../README.md', '../CHANGELOG.md', 'architecture.md', 'automatic.md', 'batch.md',
  'correcting.md', 'counting.md', 'devices.md', 'dialogs.md', 'edges.md', 'files.md', 'find.md', 'flats.md', 'hog.md', 'imagej.md', 'install.md', 'intensities.md',
  'line-art.md',
  'live-filters.md', 'objects.md', 'palette.md', 'performance.md', 'plotting.md', 'regions.md',
  'resample.md', 'scale.md', 'scripting.md',
  'tables.md', 'tutorial.md', 'walk.md')

# Beside the plug-in, so that its folder can be moved.
custom_target('help',
  input: pages,
  output: 'help',
  command: [python, files('make-help.py'), find_program('markdown_py'), '@OUTPUT@', '@INPUT@'],
  install: true,
  install_dir: plugindir / 'tessera',
)
