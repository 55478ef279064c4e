job = declare_dependency(
  link_with: static_library('job',
    'areas.c', 'filter.c', 'frames.c', 'job.c', 'memo.c', 'plan.c', 'polylines.c', 'provenance.c',
    'results.c', 'scale.c', 'table.c',
    dependencies: match,
  ),
  dependencies: match,
)
