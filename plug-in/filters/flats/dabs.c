#include "filters/flats/dabs.h"

#include <math.h>

#include "ops/label-sets.h"
#include "ops/label-writer.h"

/* On a picture without transparency, what has less chroma than this is paper or a line. */
#define LEAST_CHROMA 0.1
#define IS_PAINTED (1u << 24)

typedef struct
{
  const TesseraSurface *picture;
  TesseraRect           area;
  guint8               *row;
  gboolean              is_opaque;
} Reader;

static void
read_row (const Reader *self, gint x, gint y, gint width)
{
  self->picture->read (self->picture,
                       &(TesseraRect){ self->area.x + x, self->area.y + y, width, 1 }, self->row,
                       width * tessera_format_bytes (self->picture->format));
}

static TesseraColor
get_color (const Reader *self, gint x)
{
  TesseraFormat format = self->picture->format;
  TesseraColor  color  = { { 0, 0, 0, 1 } };

  for (gint c = 0; c < (format.channels % 2 ? 3 : 4); c++)
    color.rgba[c] = fmin (fmax (tessera_get_fraction (self->row, format.depth,
                                                      (gsize) x * format.channels
                                                          + (format.channels > 2 ? c : c == 3)),
                                0),
                          1);
  return color;
}

static gboolean
is_opaque (const Reader *self)
{
  for (gint y = 0; self->picture->format.channels % 2 == 0 && y < self->area.height; y++)
    {
      read_row (self, 0, y, self->area.width);
      for (gint x = 0; x < self->area.width; x++)
        if (get_color (self, x).rgba[3] < 0.5)
          return FALSE;
    }
  return TRUE;
}

/* A key is a pixel's colour at 8 bits, or 0 if it is bare.  Outside the area, all are bare. */
static void
read_keys (const Reader *self, gint y, guint32 *keys)
{
  if (y < self->area.height)
    read_row (self, 0, y, self->area.width);
  for (gint x = 0; x < self->area.width; x++)
    {
      TesseraColor   color = y < self->area.height ? get_color (self, x) : (TesseraColor){ 0 };
      const gdouble *rgba  = color.rgba;
      gdouble        chroma
          = MAX (rgba[0], MAX (rgba[1], rgba[2])) - MIN (rgba[0], MIN (rgba[1], rgba[2]));

      keys[x] = (self->is_opaque ? chroma >= LEAST_CHROMA : rgba[3] >= 0.5) ? IS_PAINTED : 0;
      for (gint c = 0; keys[x] && c < 3; c++)
        keys[x] |= (guint32) tessera_to_sample (rgba[c], 8) << 8 * c;
    }
}

static gboolean
agrees (guint32 key, guint32 neighbour)
{
  return neighbour == key || neighbour == 0;
}

/* The soft rim of a dab has colours that nobody chose, so a pixel beside another colour is left
 * out. */
static TesseraLabels
list_cores (const Reader *self)
{
  TesseraLabelWriter  writer = tessera_label_writer_new (&self->area);
  gsize               stride = self->area.width + 2;
  g_autofree guint32 *keys   = g_new0 (guint32, 4 * stride);
  guint32            *cores  = keys + 3 * stride;

  read_keys (self, 0, keys + 1);
  for (gint y = 0; y < self->area.height; y++)
    {
      const guint32 *above = keys + (y + 2) % 3 * stride + 1, *own = keys + y % 3 * stride + 1;
      guint32       *below = keys + (y + 1) % 3 * stride + 1;

      read_keys (self, y + 1, below);
      for (gint x = 0; x < self->area.width; x++)
        cores[x] = agrees (own[x], above[x]) && agrees (own[x], below[x])
                           && agrees (own[x], own[x - 1]) && agrees (own[x], own[x + 1])
                       ? own[x]
                       : 0;
      tessera_label_writer_begin_row (&writer);
      tessera_label_writer_add_pixels (&writer, cores, 0, self->area.width);
    }
  return tessera_label_writer_finish (&writer, 0);
}

void
tessera_dabs_read (TesseraDabs           *self,
                   const TesseraSurface  *picture,
                   const TesseraEncoding *encoding,
                   const TesseraRect     *area)
{
  g_autofree guint8 *row    = g_malloc (area->width * tessera_format_bytes (picture->format));
  Reader             reader = { picture, *area, row };
  guint32            known  = 0;

  reader.is_opaque = is_opaque (&reader);
  self->pixels     = list_cores (&reader);
  tessera_labels_connect (&self->pixels, TRUE);
  self->colors = g_new0 (TesseraColor, self->pixels.pieces + 1);
  for (guint32 i = 1; i < self->pixels.end; i++)
    if (self->pixels.labels[i] > known)
      {
        TesseraColor seen;

        read_row (&reader, self->pixels.runs[i].left, self->pixels.runs[i].y, 1);
        seen                  = get_color (&reader, 0);
        self->colors[++known] = tessera_encoding_to_srgb (encoding, &seen);
      }
}

void
tessera_dabs_clear (TesseraDabs *self)
{
  tessera_labels_clear (&self->pixels);
  g_clear_pointer (&self->colors, g_free);
}
