/* Loaded into a program, this makes its calls on CSV files fail as network file systems do.
 * FILE_FAULT names the fault.  With "kill N", the process dies after N bytes have been written.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

/* What follows that word in FILE_FAULT, or NULL. */
static const char *
find_fault (const char *name)
{
  const char *fault = getenv ("FILE_FAULT");

  return fault && strncmp (fault, name, strlen (name)) == 0 ? fault + strlen (name) : NULL;
}

static int
is_table (int fd)
{
  char link[32], path[PATH_MAX] = { 0 };

  snprintf (link, sizeof link, "/proc/self/fd/%d", fd);
  return readlink (link, path, sizeof path - 1) > 0 && strstr (path, ".csv");
}

static int
fail (int problem)
{
  errno = problem;
  return -1;
}

ssize_t
write (int fd, const void *bytes, size_t size)
{
  static size_t written;
  const char   *limit = is_table (fd) ? find_fault ("kill") : NULL;
  size_t        left  = limit ? strtoul (limit, NULL, 10) - written : 0;

  if (limit && left < size)
    {
      syscall (SYS_write, fd, bytes, left);
      raise (SIGKILL);
    }
  written += limit ? size : 0;
  return syscall (SYS_write, fd, bytes, size);
}

int
close (int fd)
{
  int fails  = find_fault ("close") && is_table (fd);
  int status = (int) syscall (SYS_close, fd);

  return fails ? fail (EDQUOT) : status;
}

int
flock (int fd, int operation)
{
  static int calls;

  return find_fault ("flock") && calls++ == 0 ? fail (ENOLCK)
                                              : (int) syscall (SYS_flock, fd, operation);
}

int
rename (const char *from, const char *to)
{
  if (! find_fault ("rename") || ! strstr (to, ".csv"))
    return renameat (AT_FDCWD, from, AT_FDCWD, to);
  unlink (to);
  return fail (EACCES);
}
