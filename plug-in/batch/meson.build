batch = declare_dependency(
  link_with: static_library('batch',
    'csv.c',
    dependencies: [filters],
  ),
  dependencies: [filters],
)
