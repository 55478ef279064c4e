# The names that this GIMP goes by, surest first.  One build serves all of 3.x.
gimp_names = []
foreach program : ['gimp-console', 'gimp']
  foreach suffix : gimp3 ? ['-3', '-3.2', '-3.0', ''] : ['-2.10', '']
    gimp_names += program + suffix
  endforeach
endforeach

help = static_library('help', 'help.c', dependencies: engine)

# All of the command but its filters.
command_code = declare_dependency(
  link_whole: static_library('command',
    'arguments.c', 'gimp-client.c', 'gimp-process.c', 'gimp-profile.c', 'main.c',
    c_args: ['-DGIMP_NAMES="@0@"'.format(' '.join(gimp_names)),
             '-DGIMP_MAJOR=@0@'.format(gimp3 ? 3 : 2)],
    dependencies: engine,
  ),
  link_with: help,
  dependencies: engine,
)

command = executable('tessera', program_parts, install_rpath: get_option('command_rpath'),
  dependencies: [command_code, registries['shipped']], install: true)

# The manual page and the completions are written by programs that must run on this machine.
if windows or not meson.can_run_host_binaries()
  subdir_done()
endif

make_manual = executable('make-manual', 'make-manual.c',
  link_with: help,
  dependencies: [engine, registries['shipped']],
)
custom_target('tessera.1',
  input: 'tessera.1.in',
  output: 'tessera.1',
  command: [make_manual, '@INPUT@'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

make_completion = executable('make-completion', 'make-completion.c',
  link_with: help,
  dependencies: [engine, registries['shipped']],
)
foreach shell, place : {
  'bash': ['tessera.bash', 'bash-completion/completions'],
  'zsh': ['_tessera', 'zsh/site-functions'],
  'fish': ['tessera.fish', 'fish/vendor_completions.d'],
}
  custom_target(place[0],
    output: place[0],
    command: [make_completion, shell],
    capture: true,
    install: true,
    install_dir: get_option('datadir') / place[1],
  )
endforeach
