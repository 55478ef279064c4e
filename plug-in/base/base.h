/* What all of Tessera shares: errors, rectangles, rounding and translation. */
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
  TESSERA_ERROR_SLOW,     /* the built-in path would be quicker than this device */
  TESSERA_ERROR_FAILED,
  TESSERA_ERROR_CANCELLED
} TesseraError;

GQuark tessera_error_quark (void);

/* These set `error` and return FALSE. */
gboolean tessera_fail_with (GError **error, TesseraError code, const gchar *format, ...)
    G_GNUC_PRINTF (3, 4);
/* The usual two: something has gone wrong, or the call itself is wrong. */
#define tessera_fail(error, ...) tessera_fail_with (error, TESSERA_ERROR_FAILED, __VA_ARGS__)
#define tessera_refuse(error, ...) tessera_fail_with (error, TESSERA_ERROR_ARGUMENT, __VA_ARGS__)
gboolean tessera_fail_cancelled (GError **error);
gboolean tessera_fail_no_memory (gsize wanted, GError **error);

typedef __int128 TesseraWide;

typedef struct
{
  gint x, y, width, height;
} TesseraRect;

/* The part that both cover.  It is all zeros if they do not meet. */
TesseraRect tessera_rect_intersect (const TesseraRect *a, const TesseraRect *b);
/* The least rectangle that covers both. */
TesseraRect tessera_rect_join (const TesseraRect *a, const TesseraRect *b);
/* The rectangle with that many more columns and rows on each side. */
TesseraRect tessera_rect_grow (TesseraRect rect, gint columns, gint rows);

/* Where it is a place, it is in pixels from the source's top left corner. */
typedef struct
{
  gdouble x, y;
} TesseraPoint;

/* Unlike hypot (), it is the same on every system. */
gdouble tessera_points_distance (TesseraPoint one, TesseraPoint other);

/* Kernels pass floats as their bits where integers may stand too. */
gfloat  tessera_bits_to_float (guint64 bits);
guint32 tessera_float_to_bits (gfloat value);

#define TESSERA_DIVIDE_UP(n, step) (((n) + (step) -1) / (step))
#define TESSERA_ROUND_UP(n, step) (TESSERA_DIVIDE_UP (n, step) * (step))
