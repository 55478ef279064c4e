#include "files/descriptor-file.h"

#include <string.h>

#include "files/npy.h"

struct TesseraDescriptorFile
{
  TesseraOutputFile *file;
  gboolean           csv;
  gint               columns;
  gsize              length;  /* of a block */
  gfloat            *pending; /* rows of blocks that came in pieces */
};

TesseraDescriptorFile *
tessera_descriptor_file_new (TesseraOutputFile *file,
                             gint               rows,
                             gint               columns,
                             gint               block,
                             gint               bins,
                             gboolean           flat,
                             GError           **error)
{
  const gint64 shape[]                   = { rows, columns, block, block, bins, -1 };
  const gint64 flat_shape[]              = { (gint64) rows * columns * block * block * bins, -1 };
  g_autoptr (TesseraDescriptorFile) self = g_new0 (TesseraDescriptorFile, 1);

  self->csv     = tessera_has_extension (file->path, " csv ");
  self->columns = columns;
  self->length  = (gsize) block * block * bins;
  self->file    = file;
  if (! self->csv && ! tessera_npy_write_header (file, "<f4", flat ? flat_shape : shape, error))
    return NULL;
  return g_steal_pointer (&self);
}

static gboolean
write_rows (TesseraDescriptorFile *self, const gfloat *values, gint rows, GError **error)
{
  gsize               blocks = (gsize) rows * self->columns;
  g_autoptr (GString) line   = g_string_new (NULL);

  if (! self->csv)
    return tessera_output_file_write (self->file, values, blocks * self->length * sizeof (gfloat),
                                      error);

  for (gsize b = 0; b < blocks; b++)
    {
      g_string_truncate (line, 0);
      for (gsize i = 0; i < self->length; i++)
        {
          gchar number[G_ASCII_DTOSTR_BUF_SIZE];

          /* Nine digits give a float back exactly. */
          g_string_append (line, g_ascii_formatd (number, sizeof number, "%.9g", *values++));
          g_string_append (line, i + 1 < self->length ? "," : "\r\n");
        }
      if (! tessera_output_file_write (self->file, line->str, line->len, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tessera_descriptor_file_add (TesseraDescriptorFile *self,
                             const TesseraRect     *blocks,
                             const gfloat          *values,
                             GError               **error)
{
  gsize piece = blocks->width * self->length, row = self->columns * self->length;

  if (blocks->width == self->columns)
    return write_rows (self, values, blocks->height, error);

  if (blocks->x == 0)
    self->pending = g_renew (gfloat, self->pending, blocks->height * row);
  for (gint y = 0; y < blocks->height; y++)
    memcpy (self->pending + y * row + blocks->x * self->length, values + y * piece,
            piece * sizeof (gfloat));
  return blocks->x + blocks->width < self->columns
         || write_rows (self, self->pending, blocks->height, error);
}

void
tessera_descriptor_file_free (TesseraDescriptorFile *self)
{
  if (! self)
    return;
  g_free (self->pending);
  g_free (self);
}
