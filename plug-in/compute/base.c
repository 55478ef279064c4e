#include "compute/base.h"

G_DEFINE_QUARK (tessera_error, tessera_error)

gboolean
tessera_fail (GError **error, TesseraError code, const gchar *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (TESSERA_ERROR, code, format, args));
  va_end (args);
  return FALSE;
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
