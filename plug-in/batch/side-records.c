#include "batch/side-records.h"

#include <string.h>

#include "base/shared-file.h"
#include "files/record.h"

#define FIRST_LINE "# Tessera's records of how the results beside this file were made, format 1\n"

typedef struct
{
  GString    *contents;
  GHashTable *records;
} File;

struct TesseraSideRecords
{
  GHashTable *files;
};

static void
free_file (gpointer data)
{
  File *file = data;

  g_string_free (file->contents, TRUE);
  g_hash_table_unref (file->records);
  g_free (file);
}

TesseraSideRecords *
tessera_side_records_new (void)
{
  TesseraSideRecords *self = g_new (TesseraSideRecords, 1);

  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_file);
  return self;
}

void
tessera_side_records_free (TesseraSideRecords *self)
{
  g_hash_table_unref (self->files);
  g_free (self);
}

static gchar *
records_path_for (const gchar *path)
{
  g_autofree gchar *folder = g_path_get_dirname (path);

  return g_build_filename (folder, ".tessera-records", NULL);
}

static gchar *
key_of (const gchar *path)
{
  g_autofree gchar *name  = g_path_get_basename (path);
  g_autofree gchar *bytes = tessera_digest_file (path, NULL);
  g_autofree gchar *both  = g_strconcat (name, "/", bytes, NULL);

  return tessera_digest_text (both);
}

/* Other processes may have added to the file since it was last read. */
static void
catch_up (File *file, const gchar *path)
{
  TesseraSharedFile *shared
      = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? tessera_shared_file_open (path, NULL) : NULL;
  g_auto (GStrv) lines = NULL;
  gsize          kept;
  gboolean       read = shared && tessera_shared_file_read (shared, file->contents, &kept, NULL);

  tessera_shared_file_close (shared, NULL);
  if (! read)
    return;
  lines = g_strsplit_set (file->contents->str + kept, "\r\n", -1);
  for (GStrv line = lines; *line; line++)
    {
      const gchar *space = strchr (*line, ' ');

      if (space)
        g_hash_table_insert (file->records, g_strndup (*line, space - *line), g_strdup (space + 1));
    }
}

gchar *
tessera_side_records_get (TesseraSideRecords *self, const gchar *path)
{
  g_autofree gchar *records = records_path_for (path), *key = key_of (path);
  File             *file = g_hash_table_lookup (self->files, records);

  if (! file)
    {
      file  = g_new (File, 1);
      *file = (File){ g_string_new (NULL),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
      g_hash_table_insert (self->files, g_strdup (records), file);
    }
  catch_up (file, records);
  return g_strdup (g_hash_table_lookup (file->records, key));
}

void
tessera_side_records_put (const gchar *path, const gchar *record)
{
  g_autofree gchar *records = records_path_for (path), *key = key_of (path);
  g_autofree gchar *line = g_strdup_printf (
      "%s%s %s\n", g_file_test (records, G_FILE_TEST_EXISTS) ? "" : FIRST_LINE, key, record);
  TesseraSharedFile *shared = tessera_shared_file_open (records, NULL);

  if (shared)
    tessera_shared_file_write (shared, TESSERA_AT_END, line, NULL);
  tessera_shared_file_close (shared, NULL);
}
