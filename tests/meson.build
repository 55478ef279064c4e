driver = executable('driver', 'driver.c', dependencies: batch)
