#include "compute/crash-guard.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "compute/cache.h"

/* After this long the driver gets another chance: it may have been updated, or
 * the run may only have been killed.
 */
#define SECONDS_TO_KEEP_AWAY (24L * 60 * 60)

gboolean
tessera_crash_guard_enter (gint *guard, GError **error)
{
  g_autofree gchar *path = tessera_cache_path ("listing-devices");
  struct stat       status;

  /* The lock tells a run that is still listing from one that died doing so. */
  *guard = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (*guard < 0 || flock (*guard, LOCK_EX) != 0 || fstat (*guard, &status) != 0)
    return TRUE;
  if (status.st_size > 0 && time (NULL) - status.st_mtime < SECONDS_TO_KEEP_AWAY)
    {
      g_close (*guard, NULL);
      return tessera_fail (
          error, TESSERA_ERROR_CRASHED,
          _ ("An OpenCL driver crashed while listing its devices, so OpenCL is left alone for a day. Delete '%s' to try again now."),
          path);
    }
  if (ftruncate (*guard, 0) != 0 || ftruncate (*guard, 1) != 0)
    g_debug ("cannot mark %s", path);
  return TRUE;
}

void
tessera_crash_guard_leave (gint guard)
{
  if (guard < 0)
    return;
  if (ftruncate (guard, 0) != 0)
    g_debug ("cannot clear the crash guard");
  g_close (guard, NULL);
}
