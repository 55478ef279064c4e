/* Each fact is a small file of its own, so processes need no lock, and its time is the file's. */
#include "compute/history.h"

#include <glib/gstdio.h>

#include "compute/cache.h"

#define FOLDER "history"
#define DAY (24L * 60 * 60)

static gchar *
path_of (const gchar *key)
{
  g_autofree gchar *folder = tessera_cache_path (FOLDER);
  g_autofree gchar *name   = g_compute_checksum_for_string (G_CHECKSUM_MD5, key, -1);

  g_mkdir (folder, 0700);
  return g_build_filename (folder, name, NULL);
}

static gchar *
recall (const gchar *key, glong seconds)
{
  g_autofree gchar *path = path_of (key);
  gchar            *text = NULL;
  GStatBuf          status;

  if (g_stat (path, &status) == 0
      && llabs (g_get_real_time () / G_USEC_PER_SEC - status.st_mtime) < seconds)
    g_file_get_contents (path, &text, NULL, NULL);
  return text;
}

static void
keep (const gchar *key, const gchar *text)
{
  g_autofree gchar *path = path_of (key);

  g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

gdouble
tessera_history_get_number (const gchar *key, gdouble otherwise)
{
  g_autofree gchar *text   = recall (key, 7 * DAY);
  gdouble           number = text ? g_ascii_strtod (text, NULL) : 0;

  return number > 0 ? number : otherwise;
}

void
tessera_history_set_number (const gchar *key, gdouble number)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  keep (key, g_ascii_dtostr (text, sizeof text, number));
}

static gchar *
fault_key (const TesseraDevice *device)
{
  return device ? g_strjoin ("\n", "fault", device->name, device->driver, NULL)
                : g_strdup ("fault");
}

gchar *
tessera_history_get_fault (const TesseraDevice *device)
{
  g_autofree gchar *key  = fault_key (device);
  g_autofree gchar *what = recall (key, DAY);

  if (! what || ! g_utf8_validate (what, -1, NULL))
    return NULL;
  return g_strdup_printf (
      _ ("%s The device will not be used for a day. To try it again now, open Compute Devices in GIMP, or run 'tessera devices'."),
      what);
}

void
tessera_history_set_fault (const TesseraDevice *device, const gchar *what)
{
  g_autofree gchar *key = fault_key (device);

  keep (key, what);
}

void
tessera_history_forget (void)
{
  g_autofree gchar *folder = tessera_cache_path (FOLDER);
  g_autoptr (GDir)  files  = g_dir_open (folder, 0, NULL);
  const gchar      *name;

  while (files && (name = g_dir_read_name (files)))
    {
      g_autofree gchar *path = g_build_filename (folder, name, NULL);

      (void) g_remove (path);
    }
}
