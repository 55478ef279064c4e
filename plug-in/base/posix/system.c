#define _GNU_SOURCE /* for sched_getaffinity () */

#include "base/system.h"

#include <sched.h>

#include "base/base.h"

/* Before 2.80, GLib counts the processors that Slurm or taskset have withheld too. */
gint
tessera_count_processors (void)
{
#ifdef CPU_COUNT
  cpu_set_t allowed;

  if (sched_getaffinity (0, sizeof allowed, &allowed) == 0)
    return CPU_COUNT (&allowed);
#endif
  return (gint) g_get_num_processors ();
}

gchar *
tessera_get_own_program (const gchar *started_as)
{
  return g_strdup (started_as);
}

/* The loader finds them for the child as it did for this process. */
void
tessera_lend_libraries (GStrv *environment)
{
}

void
tessera_bind_translations (const gchar *folder)
{
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

gchar *
tessera_find_gimp_program (const gchar *name)
{
  return g_find_program_in_path (name);
}

gchar *
tessera_get_gimp_user_folders (void)
{
  return g_build_filename (g_get_user_config_dir (), "GIMP", NULL);
}
