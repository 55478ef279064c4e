# Filters that only the tests have, listed as in plug-in/filters/meson.build.
example_filters = [
]
