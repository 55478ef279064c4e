#include "batch/records.h"

#include <string.h>

#include "files/digest.h"
#include "files/paths.h"
#include "files/shared-file.h"
#include "job/output-file.h"

#define FIRST_LINE "# Tessera's records of how the results beside this file were made, format 1\n"

typedef struct
{
  GString    *contents;
  GHashTable *records;
} File;

struct TesseraRecords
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

TesseraRecords *
tessera_records_new (void)
{
  TesseraRecords *self = g_new (TesseraRecords, 1);

  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_file);
  return self;
}

void
tessera_records_free (TesseraRecords *self)
{
  g_hash_table_unref (self->files);
  g_free (self);
}

TesseraRecordPlace
tessera_record_place_of_file (const gchar *path)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autofree gchar *name   = g_path_get_basename (path);

  return (TesseraRecordPlace){ g_build_filename (folder, ".tessera-records", NULL),
                               tessera_digest_text (name) };
}

TesseraRecordPlace
tessera_record_place_of_rows (const gchar *table_path, const gchar *rows)
{
  g_autofree gchar *real = tessera_path_to_key (table_path);

  return (TesseraRecordPlace){ tessera_hidden_sibling (real, ".tessera-records"),
                               tessera_digest_text (rows) };
}

void
tessera_record_place_clear (TesseraRecordPlace *place)
{
  g_clear_pointer (&place->file, g_free);
  g_clear_pointer (&place->key, g_free);
}

/* Other processes may have added to the file since it was last read. */
static void
catch_up (File *file, const gchar *path)
{
  g_autoptr (TesseraSharedFile) shared
      = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? tessera_shared_file_open (path, NULL) : NULL;
  g_auto (GStrv) lines = NULL;
  gsize          kept;

  if (! shared || ! tessera_shared_file_read (shared, file->contents, &kept, NULL))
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
tessera_records_get (TesseraRecords *self, const TesseraRecordPlace *place)
{
  File *file = g_hash_table_lookup (self->files, place->file);

  if (! file)
    {
      file  = g_new (File, 1);
      *file = (File){ g_string_new (NULL),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
      g_hash_table_insert (self->files, g_strdup (place->file), file);
    }
  catch_up (file, place->file);
  return g_strdup (g_hash_table_lookup (file->records, place->key));
}

void
tessera_records_put (const TesseraRecordPlace *place, const gchar *record)
{
  g_autoptr (GString) line
      = g_string_new (g_file_test (place->file, G_FILE_TEST_EXISTS) ? "" : FIRST_LINE);
  g_autoptr (TesseraSharedFile) shared = tessera_shared_file_open (place->file, NULL);

  g_string_append_printf (line, "%s %s\n", place->key, record);
  if (shared)
    tessera_shared_file_append (shared, line, NULL);
}
