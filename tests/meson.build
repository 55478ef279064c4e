driver = executable('driver', 'driver.c', dependencies: batch)

if gimp.found() and gimp3
  executable('empty', 'bench/empty.c', dependencies: [gimp, gegl])
endif
