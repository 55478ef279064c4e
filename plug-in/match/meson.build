match = declare_dependency(
  link_with: static_library('match',
    'by-hsv.c', 'by-levels.c', 'by-rgb.c', 'by-threshold.c', 'census.c', 'classifier.c', 'kinds.c',
    'levels.c', 'match.c', 'matcher.c',
    dependencies: ops,
  ),
  dependencies: ops,
)
