/* A file that appears whole or not at all. */
#pragma once

#include <stdio.h>

#include "base/base.h"
#include "base/paths.h"

typedef struct
{
  FILE    *stream;
  gchar   *path;
  gchar   *temporary;
  gboolean provisional;
} TesseraOutputFile;

TesseraOutputFile *tessera_output_file_new (const gchar *path, GError **error);
gboolean
tessera_output_file_write (TesseraOutputFile *self, gconstpointer data, gsize size, GError **error);
/* Whether two files have the same bytes.  Both must be complete, and not committed. */
gboolean tessera_output_files_equal (TesseraOutputFile *a, TesseraOutputFile *b);
/* Ends the writing, and leaves the file under its `temporary` name. */
gboolean tessera_output_file_close (TesseraOutputFile *self, GError **error);
/* Puts the file in place, over any that is there. */
gboolean tessera_output_file_commit (TesseraOutputFile *self, GError **error);
/* Unless it was committed, nothing of the file is left. */
void tessera_output_file_free (TesseraOutputFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraOutputFile, tessera_output_file_free)

/* Reports errno as the reason why `path` cannot be written, and returns FALSE. */
gboolean tessera_fail_to_write (const gchar *path, GError **error);
