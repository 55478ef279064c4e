/* The strip pipeline: cuts an area into strips that fit the device, and overlaps
 * reading one, computing another and writing a third.
 */
#pragma once

#include "base/progress.h"
#include "compute/device.h"
#include "compute/surface.h"

/* Scratch buffers of a pass.  The last is kept for whoever wraps a filter's pass. */
#define TESSERA_N_SCRATCH 6

/* A strip whose pixels are on the device. */
typedef struct
{
  TesseraDevice  *device;
  TesseraLaunch   launch; /* with the domain and the surfaces' buffers filled in */
  TesseraBuffer **scratch;
} TesseraStrip;

/* Launches a strip's kernels, on the pipeline's own thread.  Strips come row by
 * row, from the top left.
 */
typedef gboolean (*TesseraStripFunc) (TesseraStrip *strip, gpointer data, GError **error);

typedef struct
{
  TesseraRect   area;
  gint          depth; /* of the source, the mask and the result */
  gint          source_width, source_height;
  gint          halo;      /* neighbours needed on every side */
  gint          overhang;  /* and as many more to the right and below */
  gint          alignment; /* strips start at multiples of this, if it is not 0 */
  TesseraBorder border;
  gdouble       scratch_bytes; /* for each pixel, in the largest scratch buffer */
  gdouble       most_pixels;   /* in a strip, if not 0: keeps heavy launches short */
  gboolean      mask_as_alpha; /* the mask becomes the result's alpha */

  /* By BUFFER_IN, BUFFER_MASK, BUFFER_PLANE and BUFFER_OUT; any may be NULL. */
  const TesseraSurface *surfaces[BUFFER_OUT + 1];

  /* If set, it says what to read for a strip, in place of the strip itself. */
  TesseraRect (*window) (const TesseraRect *strip, gpointer data);
  TesseraStripFunc compute;
  gpointer         data;
} TesseraPass;

gboolean tessera_pass_run (const TesseraPass     *pass,
                           TesseraDevice         *device,
                           const TesseraProgress *progress,
                           GError               **error);

/* A buffer that lasts for the pass.  Buffer 0 has a host side. */
TesseraBuffer *tessera_strip_scratch (TesseraStrip *strip, gint index, gsize size);

typedef struct
{
  gboolean    real; /* the kernel tallies the bits of floats */
  long double sums[3];
  guint64     most;
} TesseraTotals;

/* Launches a kernel over the strip's spans, and adds its tallies to `totals`. */
void tessera_strip_tally (TesseraStrip *strip, TesseraLaunch *launch, TesseraTotals *totals);
