# Makes two registries from the lists of filters: the one that is shipped, and one for the tests.

built = {}
registries = {}
foreach registry, listed : {'shipped': shipped_filters, 'example': shipped_filters + example_filters}
  names = []
  libraries = []
  families = operation_kernels
  foreach filter : listed
    name = 'tessera_' + filter[0].underscorify()
    if name not in built
      built += {name: static_library(name, filter[2], dependencies: engine)}
    endif
    names += name
    libraries += built[name]
    families += filter[1]
  endforeach

  foreach family : families
    id = family.underscorify()
    if id not in built
      header = custom_target(id,
        input: meson.project_source_root() / family,
        output: id + '.h',
        depfile: id + '.d',
        command: [python, files('../../kernels/embed.py'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
      )
      variants = []
      foreach set, flags : instruction_sets
        foreach depth : [8, 16, 32]
          variants += static_library('@0@_@1@_@2@'.format(id, set, depth),
            builtin_kernels, header,
            c_args: [
              flags,
              '-DFAMILY="@0@.h"'.format(id),
              '-DINSTRUCTION_SET=' + set,
              '-DDEPTH=@0@'.format(depth),
              set == 'baseline' and depth == 8 ? '-DDESCRIBE' : [],
              # These two let loops with roots and selects vectorise.
              '-fno-math-errno',
              '-fno-trapping-math',
            ],
            include_directories: includes,
            # Under a sanitizer, vectorising takes minutes and gains nothing.
            override_options: ['optimization=' + (get_option('b_sanitize') == 'none' ? '3' : '1'), 'debug=false'],
          )
        endforeach
      endforeach
      built += {id: variants}
    endif
    libraries += built[id]
  endforeach

  source = configure_file(
    input: 'registry.c.in',
    output: registry + '-registry.c',
    configuration: {'DECLARED': ', '.join(names), 'LISTED': '&' + ', &'.join(names)},
  )
  registries += {registry: declare_dependency(sources: source, link_with: libraries, dependencies: engine)}
endforeach
