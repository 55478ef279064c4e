#include "base/base.h"

#include <math.h>

/* G_DEFINE_QUARK () would keep it in a variable that threads race for. */
GQuark
tessera_error_quark (void)
{
  return g_quark_from_static_string ("tessera-error-quark");
}

gboolean
tessera_fail_with (GError **error, TesseraError code, const gchar *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (TESSERA_ERROR, code, format, args));
  va_end (args);
  return FALSE;
}

gboolean
tessera_fail_cancelled (GError **error)
{
  return tessera_fail_with (error, TESSERA_ERROR_CANCELLED, _ ("Cancelled."));
}

gboolean
tessera_fail_no_memory (gsize wanted, GError **error)
{
  g_autofree gchar *size = g_format_size (wanted);

  return tessera_fail (error, _ ("There is not enough memory: this needs %s."), size);
}

typedef union
{
  gfloat  value;
  guint32 bits;
} FloatBits;

gfloat
tessera_bits_to_float (guint64 bits)
{
  return (FloatBits){ .bits = (guint32) bits }.value;
}

guint32
tessera_float_to_bits (gfloat value)
{
  return (FloatBits){ .value = value }.bits;
}

TesseraRect
tessera_rect_intersect (const TesseraRect *a, const TesseraRect *b)
{
  gint x = MAX (a->x, b->x), y = MAX (a->y, b->y);
  gint width  = MIN (a->x + a->width, b->x + b->width) - x,
       height = MIN (a->y + a->height, b->y + b->height) - y;

  return width > 0 && height > 0 ? (TesseraRect){ x, y, width, height } : (TesseraRect){ 0 };
}

TesseraRect
tessera_rect_join (const TesseraRect *a, const TesseraRect *b)
{
  gint x = MIN (a->x, b->x), y = MIN (a->y, b->y);

  return (TesseraRect){ x, y, MAX (a->x + a->width, b->x + b->width) - x,
                        MAX (a->y + a->height, b->y + b->height) - y };
}

TesseraRect
tessera_rect_grow (TesseraRect rect, gint columns, gint rows)
{
  return (TesseraRect){ rect.x - columns, rect.y - rows, rect.width + 2 * columns,
                        rect.height + 2 * rows };
}

gdouble
tessera_points_distance (TesseraPoint one, TesseraPoint other)
{
  return sqrt ((one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y));
}
