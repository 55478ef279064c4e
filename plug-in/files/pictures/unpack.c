/* The numbers in a row of a file. */
#include "files/pictures/samples.h"

#include <math.h>
#include <string.h>

gboolean
tessera_can_unpack (TesseraSampleKind kind, gint bits)
{
  if (kind == TESSERA_SAMPLE_FLOAT)
    return bits == 16 || bits == 32 || bits == 64;
  return (bits >= 1 && bits <= 32) || bits == 64;
}

static guint64
get_bits (const guint8 *row, gsize index, gint bits)
{
  gsize   start = index * bits, end = start + bits;
  guint64 value = 0;

  if (bits == 24 && G_BYTE_ORDER == G_LITTLE_ENDIAN)
    return row[3 * index] | row[3 * index + 1] << 8 | row[3 * index + 2] << 16;
  for (gsize i = start / 8; i < TESSERA_DIVIDE_UP (end, 8); i++)
    value = value << 8 | row[i];
  return value >> (7 - (end - 1) % 8) & (((guint64) 1 << bits) - 1);
}

static gdouble
widen_half (guint16 half)
{
  gint    exponent = half >> 10 & 31, fraction = half & 1023;
  gdouble size = exponent == 31 ? (fraction ? NAN : INFINITY)
                 : exponent     ? ldexp (1024 + fraction, exponent - 25)
                                : ldexp (fraction, -24);

  return half >> 15 ? -size : size;
}

#define UNPACK(type, widen)                                                      \
  for (gint i = 0; i < n; i++)                                                   \
    {                                                                            \
      type sample;                                                               \
                                                                                 \
      memcpy (&sample, row + (first + i * step) * sizeof sample, sizeof sample); \
      numbers[i] = widen (sample);                                               \
    }

static void
unpack_floats (gint bits, const guint8 *row, gsize first, gsize step, gint n, gdouble *numbers)
{
  if (bits == 16)
    UNPACK (guint16, widen_half)
  else if (bits == 32)
    UNPACK (gfloat, (gdouble))
  else
    UNPACK (gdouble, +)
}

static void
unpack_unsigned (gint bits, const guint8 *row, gsize first, gsize step, gint n, gdouble *numbers)
{
  if (bits == 8)
    UNPACK (guint8, (gdouble))
  else if (bits == 16)
    UNPACK (guint16, (gdouble))
  else if (bits == 32)
    UNPACK (guint32, (gdouble))
  else if (bits == 64)
    UNPACK (guint64, (gdouble))
  else
    for (gint i = 0; i < n; i++)
      numbers[i] = (gdouble) get_bits (row, first + i * step, bits);
}

void
tessera_unpack (TesseraSampleKind kind,
                gint              bits,
                const guint8     *row,
                gsize             first,
                gsize             step,
                gint              n,
                gdouble          *numbers)
{
  gdouble half = ldexp (1, bits - 1);

  if (kind == TESSERA_SAMPLE_FLOAT)
    unpack_floats (bits, row, first, step, n, numbers);
  else if (kind == TESSERA_SAMPLE_SIGNED && bits == 64)
    UNPACK (gint64, (gdouble))
  else
    {
      unpack_unsigned (bits, row, first, step, n, numbers);
      for (gint i = 0; i < n && kind == TESSERA_SAMPLE_SIGNED; i++)
        numbers[i] -= numbers[i] >= half ? 2 * half : 0;
    }
}
