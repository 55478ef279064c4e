#include "files/label-file.h"

#include <string.h>

#include "files/npy.h"
#include "files/pictures/writers.h"

static guint8 *
make_row (const TesseraWriting *writing, gint y)
{
  const TesseraLabels *labels = writing->data;

  memset (writing->room, 0, writing->width * tessera_format_bytes (writing->format));
  y -= labels->area.y;
  if (y < 0 || y >= labels->area.height)
    return writing->room;
  for (guint32 i = labels->firsts[y]; i < labels->firsts[y + 1]; i++)
    for (gint x = labels->area.x + labels->runs[i].left; x < labels->area.x + labels->runs[i].right;
         x++)
      if (writing->format.depth == 16)
        ((guint16 *) writing->room)[x] = (guint16) labels->labels[i];
      else
        ((guint32 *) writing->room)[x] = labels->labels[i];
  return writing->room;
}

static gboolean
write_array (TesseraOutputFile *file, const TesseraWriting *writing, GError **error)
{
  if (! tessera_npy_write_header (file, G_BYTE_ORDER == G_LITTLE_ENDIAN ? "<i4" : ">i4",
                                  (gint64[]){ writing->height, writing->width, -1 }, error))
    return FALSE;
  for (gint y = 0; y < writing->height; y++)
    if (! tessera_output_file_write (file, make_row (writing, y), sizeof (guint32) * writing->width,
                                     error))
      return FALSE;
  return TRUE;
}

gboolean
tessera_label_file_write (TesseraOutputFile   *file,
                          const TesseraLabels *labels,
                          const TesseraRect   *bounds,
                          const TesseraScale  *scale,
                          GError             **error)
{
  gboolean           is_array = tessera_has_extension (file->path, " npy ");
  g_autofree guint8 *room     = g_malloc (sizeof (guint32) * bounds->width);
  /* GIMP and ImageJ keep whole numbers best in 16 bits. */
  TesseraWriting writing
      = { NULL,           bounds->width,
          bounds->height, { is_array || labels->pieces > G_MAXUINT16 ? 32 : 16, 1 },
          *scale,         .room = room,
          make_row,       labels };

  return is_array ? write_array (file, &writing, error)
                  : tessera_tiff_write (&writing, file->stream)
                        || tessera_fail_to_write (file->path, error);
}
