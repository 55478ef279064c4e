#include "gimp/help.h"

#include <libgimp/gimp.h>

GFile *
tessera_find_help (void)
{
  g_autofree gchar *folder = g_path_get_dirname (gimp_get_progname ());

  return g_file_new_build_filename (folder, "help", NULL);
}
