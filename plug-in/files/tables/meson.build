tables = declare_dependency(
  link_with: static_library('tables',
    'csv-rows.c', 'csv.c', 'job-files.c', 'table-file.c', 'table-layout.c',
    dependencies: formats,
  ),
  dependencies: formats,
)
