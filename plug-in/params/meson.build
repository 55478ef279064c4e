params = declare_dependency(
  link_with: static_library('params',
    'color.c', 'condition.c', 'css-color.c', 'input-files.c', 'param.c', 'returns.c', 'settings.c',
    dependencies: base,
  ),
  dependencies: base,
)
