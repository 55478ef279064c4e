#include "ops/label-map.h"

#include <math.h>
#include <string.h>

#include "ops/label-writer.h"
#include "params/param.h"

/* GIMP gives whole tiles best, which are this high. */
#define STRIP_ROWS 64

typedef struct
{
  const TesseraEncoding *encoding;
  TesseraFormat          format;
  guint                  most;
  GArray                *values;
  GHashTable            *labels[2]; /* of numbers and of colours, by their `number` */
  TesseraLabelWriter     writer;
} Reader;

static TesseraMapValue
value_at (const Reader *self, const guint8 *pixel)
{
  TesseraFormat format = self->format;
  gdouble       white  = tessera_encoding_get_white (self->encoding);
  gdouble       number = tessera_get_fraction (pixel, format.depth, 0) * white;
  guint16       rgb[3];

  if (isnan (number)
      || (format.channels % 2 == 0
          && tessera_get_fraction (pixel, format.depth, format.channels - 1) < 0.5))
    return (TesseraMapValue){ 0 };
  for (gint c = 0; c < 3; c++)
    rgb[c] = (guint16) tessera_to_sample (
        CLAMP (tessera_get_fraction (pixel, format.depth, format.channels < 3 ? 0 : c), 0, 1), 16);
  if (self->encoding->numbers >= TESSERA_NUMBERS_PACKED_WHOLE)
    return (TesseraMapValue){ tessera_label_unpack (self->encoding->numbers, rgb) };
  if (rgb[0] != rgb[1] || rgb[0] != rgb[2])
    return (TesseraMapValue){ (gdouble) ((guint64) rgb[0] << 32 | (guint64) rgb[1] << 16 | rgb[2]),
                              TRUE };
  return (TesseraMapValue){ white > 1 || number == round (number)
                                ? round (number)
                                : tessera_number_as_typed (number) };
}

static guint32
label_of (const Reader *self, TesseraMapValue value)
{
  GHashTable *known = self->labels[value.is_color];
  guint32     label = GPOINTER_TO_UINT (g_hash_table_lookup (known, &value.number));

  if (label || value.number == 0 || self->values->len > self->most)
    return label;
  g_array_append_val (self->values, value);
  g_hash_table_insert (known, g_memdup2 (&value.number, sizeof value.number),
                       GUINT_TO_POINTER (self->values->len));
  return self->values->len;
}

/* A stretch of equal pixels is one in which each byte equals that of the pixel before. */
static void
read_run (Reader *self, const guint8 *row, const Run *run)
{
  gsize bytes = tessera_format_bytes (self->format), end = run->right * bytes;

  for (gint left = run->left, right; left < run->right; left = right)
    {
      gsize at = (left + 1) * bytes;

      while (at < end && row[at] == row[at - bytes])
        at++;
      right = (gint) (at / bytes);
      tessera_label_writer_add (&self->writer, left, right,
                                label_of (self, value_at (self, row + left * bytes)));
    }
}

/* GLib's own hash of doubles looks only at bits that are 0 in every small whole number. */
static guint
hash_number (gconstpointer number)
{
  guint64 bits;

  memcpy (&bits, number, sizeof bits);
  return (guint) (bits ^ bits >> 32);
}

GArray *
tessera_label_map_read (const TesseraSurface  *pixels,
                        const TesseraEncoding *encoding,
                        const TesseraLabels   *examined,
                        guint                  most,
                        TesseraLabels         *labels)
{
  const TesseraRect     *area   = &examined->area;
  gsize                  stride = area->width * tessera_format_bytes (pixels->format);
  g_autofree guint8     *strip  = g_malloc (stride * STRIP_ROWS);
  g_autoptr (GHashTable) numbers
      = g_hash_table_new_full (hash_number, g_double_equal, g_free, NULL);
  g_autoptr (GHashTable) colors = g_hash_table_new_full (hash_number, g_double_equal, g_free, NULL);
  Reader                 self   = { encoding,
                                    pixels->format,
                                    most,
                                    g_array_new (FALSE, FALSE, sizeof (TesseraMapValue)),
                                    { numbers, colors },
                                    tessera_label_writer_new (area) };

  for (gint y = 0; y < area->height; y++)
    {
      tessera_label_writer_begin_row (&self.writer);
      if (self.values->len > most)
        continue;
      if (y % STRIP_ROWS == 0)
        pixels->read (
            pixels,
            &(TesseraRect){ area->x, area->y + y, area->width, MIN (STRIP_ROWS, area->height - y) },
            strip, stride);
      for (guint32 i = examined->firsts[y]; i < examined->firsts[y + 1]; i++)
        read_run (&self, strip + y % STRIP_ROWS * stride, &examined->runs[i]);
    }
  *labels = tessera_label_writer_finish (&self.writer, self.values->len);
  return self.values;
}

static guint16
channel_of (const TesseraMapValue *self, gint c)
{
  return (guint16) ((guint64) self->number >> (32 - 16 * c));
}

gchar *
tessera_map_value_to_text (const TesseraMapValue *self)
{
  TesseraColor color = { { 0, 0, 0, 1 } };

  if (! self->is_color)
    return tessera_number_to_text (self->number);
  for (gint c = 0; c < 3; c++)
    color.rgba[c] = channel_of (self, c) / 65535.0;
  return tessera_color_to_text (&color);
}

gdouble
tessera_map_value_to_number (const TesseraMapValue *self)
{
  gdouble number = 0;

  for (gint c = 0; self->is_color && c < 3; c++)
    number = 256 * number + channel_of (self, c) / 257.0;
  return self->is_color ? number : self->number;
}
