/* The strip pipeline: cuts an area into strips that fit the device, and overlaps reading one,
 * computing another and writing a third.
 */
#pragma once

#include "base/progress.h"
#include "compute/buffer.h"

/* The sum of a kernel's tallies. */
typedef struct
{
  gboolean    real; /* the kernel tallies the bits of floats, which go to `reals` */
  TesseraWide sums[3];
  gdouble     reals[3];
  guint64     most;
  gboolean    is_unread; /* nobody wants the sum, so the host need not wait for the tallies */
} TesseraTotals;

/* A strip whose pixels are on the device. */
typedef struct
{
  TesseraDevice *device;
  TesseraRect    rect;
  TesseraRect    window; /* what has been read for it, apart from the halo */
  gint           halo;
  TesseraLaunch  launch; /* the pass's own, with the strip's domain and planes */
  TesseraTotals *totals; /* the pass's */
  GError        *error;  /* for one that is not the device's */
} TesseraStrip;

/* Launches a strip's kernels, on the pipeline's own thread.  Strips come row by row, from the top
 * left.
 */
typedef void (*TesseraStripFunc) (TesseraStrip *strip, gpointer data);

/* All of it may be left out, but for the area, the depth, and the kernel or `compute`. */
typedef struct
{
  const TesseraKernel *kernel;
  gconstpointer        args;
  const TesseraBuffer *buffers[N_BUFFERS]; /* that are the same for all strips */
  TesseraTotals       *totals;             /* if the kernel tallies */
  TesseraStripFunc     compute;            /* in place of tessera_strip_launch () */
  gpointer             data;

  TesseraRect   area;
  gint          halo;      /* neighbours needed on every side */
  gint          overhang;  /* and as many more to the right and below */
  gint          alignment; /* strips start at multiples of this */
  TesseraBorder border;
  gdouble       scratch_bytes; /* for each pixel, in the largest buffer that `compute` makes */
  gdouble       most_pixels;   /* in a strip, which keeps heavy launches short */
  /* Says what to read for a strip, in place of the strip itself.  It is given `args`. */
  TesseraRect (*window) (const TesseraRect *strip, gconstpointer args);

  /* By BUFFER_IN, BUFFER_MASK, BUFFER_PLANE and BUFFER_OUT. */
  const TesseraSurface *surfaces[BUFFER_OUT + 1];
  gboolean              skips_pixels, skips_selection; /* of the source that it is run on */
  gint                  depth;                         /* of the source, the mask and the result */
  gint                  source_width, source_height;
  gboolean              mask_as_alpha; /* the mask becomes the result's alpha */
  gboolean on_host; /* `compute` launches nothing, so no pixels need go to the device */
} TesseraPass;

gboolean tessera_pass_run (const TesseraPass     *pass,
                           TesseraDevice         *device,
                           const TesseraProgress *progress,
                           GError               **error);

/* Starts strip->launch over its spans, and adds its tallies to strip->totals. */
void tessera_strip_launch (TesseraStrip *strip);
