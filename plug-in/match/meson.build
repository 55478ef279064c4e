match = declare_dependency(
  link_with: static_library('match',
    'census.c', 'classifier.c', 'levels.c', 'match.c', 'matcher.c',
    dependencies: ops,
  ),
  dependencies: ops,
)
