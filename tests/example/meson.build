# Filters that only the tests have, listed as in plug-in/filters/meson.build.
example_filters = [
  ['bright', 'tests/example/bright.cl', files('bright.c')],
  ['share', [], files('share.c')],
]
