runner = declare_dependency(
  link_with: static_library('runner',
    'device-report.c', 'runner.c', 'timings.c', 'trial.c',
    dependencies: job,
  ),
  dependencies: job,
)
