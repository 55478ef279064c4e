driver = executable('driver', 'driver.c', program_parts, dependencies: registries['example'])
executable('tables', 'docs/tables.c', dependencies: registries['shipped'])
foreach name, registry : registries
  executable(name + '-registry', 'registry.c', dependencies: registry)
endforeach

# The product once more, with the filters of tests/example too.
executable('example-command', dependencies: [command_code, registries['example']])
if gimp.found()
  executable('example-plug-in', dependencies: [plug_in_code, registries['example']])
  shared_module('example-module', name_prefix: '', dependencies: [module_code, registries['example']])
endif

if gimp.found() and gimp3
  executable('empty', 'bench/empty.c', dependencies: [gimp, gegl])
endif

if windows
  executable('helper', 'windows/helper.c', program_parts, dependencies: engine)
endif

executable('decode', 'bench/decode.c', dependencies: [engine, registries['shipped']])

# These stand in for parts of Linux.
if host_machine.system() != 'linux'
  subdir_done()
endif
faulty_icd = shared_module('faulty-icd', 'faults/icd.c', dependencies: glib, override_options: ['b_sanitize=none'])
shared_module('file-system', 'faults/file-system.c', override_options: ['b_sanitize=none'])
shared_module('no-locks', 'faults/no-locks.c', override_options: ['b_sanitize=none'])

# Debian's NumPy and OpenCV belong to its own Python, which may not be first on the path.
test_python = find_program('/usr/bin/python3', 'python3')
suites = ['engine', 'architecture']
if gimp.found()
  suites += ['gimp', 'faults', 'batch', 'live', 'dialogs', 'docs', 'packaging', 'compat', 'example']
endif
foreach suite : suites
  test(suite, test_python,
    args: ['-m', 'pytest', '-q', meson.current_source_dir() / suite],
    env: {'TESSERA_BUILD': meson.project_build_root()},
    workdir: meson.project_source_root(),
    timeout: 3600,
  )
endforeach
