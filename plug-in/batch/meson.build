batch = declare_dependency(
  link_with: static_library('batch',
    'batch.c', 'chain.c', 'inputs.c', 'names.c', 'needs.c', 'outputs.c', 'page-task.c', 'pages.c',
    'report.c', 'requests.c', 'row-index.c', 'row-pairs.c', 'row-settings.c', 'scheduler.c',
    'settings.c', 'side-records.c', 'table.c',
    dependencies: pictures,
  ),
  dependencies: pictures,
)
