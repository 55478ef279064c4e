/* What all of Tessera shares: errors, rectangles, memory and translation. */
#pragma once

#include <glib.h>
#include <glib/gi18n-lib.h>

#define TESSERA_ERROR (tessera_error_quark ())

typedef enum
{
  TESSERA_ERROR_ARGUMENT, /* the call is wrong */
  TESSERA_ERROR_DEVICE,   /* another device might succeed */
  TESSERA_ERROR_CRASHED,  /* a driver crashed or hung while it listed its devices */
  TESSERA_ERROR_UNTRIED,  /* the device needs a trial, and the job can then start again */
  TESSERA_ERROR_FAILED,
  TESSERA_ERROR_CANCELLED
} TesseraError;

GQuark tessera_error_quark (void);

/* These set `error` and return FALSE. */
gboolean tessera_fail (GError **error, TesseraError code, const gchar *format, ...)
    G_GNUC_PRINTF (3, 4);
gboolean tessera_fail_cancelled (GError **error);
gboolean tessera_fail_no_memory (gsize wanted, GError **error);

typedef struct
{
  gint x, y, width, height;
} TesseraRect;

/* It is all zeros if they do not meet. */
TesseraRect tessera_rect_intersect (const TesseraRect *a, const TesseraRect *b);

/* Zeroed memory for pixels, or NULL if there is not enough.  It is aligned as a
 * CPU driver needs to use it in place.  `allocation` is what to g_free ().
 */
guint8 *tessera_try_allocate (gsize size, gpointer *allocation);

/* The machine's physical memory, in bytes. */
guint64 tessera_get_memory (void);

/* Kernels pass floats as their bits where integers may stand too. */
gfloat  tessera_bits_to_float (guint64 bits);
guint32 tessera_float_to_bits (gfloat value);

#define TESSERA_DIVIDE_UP(n, step) (((n) + (step) -1) / (step))
#define TESSERA_ROUND_UP(n, step) (TESSERA_DIVIDE_UP (n, step) * (step))
