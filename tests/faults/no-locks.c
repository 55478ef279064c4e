/* Loaded into a program, this makes every file system one without locks. */
#include <errno.h>
#include <sys/file.h>

int
flock (int fd, int operation)
{
  errno = ENOLCK;
  return -1;
}
