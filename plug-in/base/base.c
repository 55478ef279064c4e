#include "base/base.h"

#include <sys/mman.h>
#include <unistd.h>

/* An integrated GPU shares memory only in whole pages. */
#define ALIGNMENT 4096
#define HUGE_PAGE ((gsize) 2 << 20)

/* G_DEFINE_QUARK () would keep it in a variable that threads race for. */
GQuark
tessera_error_quark (void)
{
  return g_quark_from_static_string ("tessera-error-quark");
}

gboolean
tessera_fail (GError **error, TesseraError code, const gchar *format, ...)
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
  return tessera_fail (error, TESSERA_ERROR_CANCELLED, _ ("Cancelled."));
}

gboolean
tessera_fail_no_memory (gsize wanted, GError **error)
{
  g_autofree gchar *size = g_format_size (wanted);

  return tessera_fail (error, TESSERA_ERROR_FAILED,
                       _ ("There is not enough memory: this needs %s."), size);
}

guint8 *
tessera_try_allocate (gsize size, gpointer *allocation)
{
  gsize   alignment = size < HUGE_PAGE ? ALIGNMENT : HUGE_PAGE;
  guint8 *memory = *allocation = g_try_malloc0 (TESSERA_ROUND_UP (size, ALIGNMENT) + alignment);

  if (! memory)
    return NULL;
  memory += alignment - GPOINTER_TO_SIZE (memory) % alignment;
#ifdef MADV_HUGEPAGE
  /* Touching small pages for the first time takes longer than most kernels do. */
  if (size >= HUGE_PAGE)
    madvise (memory, size, MADV_HUGEPAGE);
#endif
  return memory;
}

guint64
tessera_get_memory (void)
{
  return (guint64) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE);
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
