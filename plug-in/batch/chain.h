/* What a batch does to each picture: resample, filter, resample. */
#pragma once

#include "batch/partners.h"
#include "batch/settings.h"
#include "runner/runner.h"

/* As the value of a side file, this turns off one that is implied. */
#define TESSERA_NO_SIDE_FILE "none"

typedef struct
{
  const TesseraParam *param;
  gchar              *given; /* in the options; empty if it is not */
} TesseraSideFile;

typedef struct
{
  const TesseraFilter    *filter;
  const TesseraResources *resources;
  TesseraSettings        *settings;
  TesseraSettings        *before, *after; /* the resample filter's, or NULL */
  TesseraRunner          *runner;
  TesseraProgress         progress;
  GPtrArray              *devices; /* the names of those that have run */

  /* What the filter's own options ask for. */
  gboolean   draws;
  GPtrArray *table_paths; /* for each table; empty if none is given */
  GArray    *side_files;  /* TesseraSideFile */
  TesseraJob prototype;   /* planned for no picture in particular, and never run */
} TesseraChain;

/* Fails for whatever is wrong with the settings, whichever the picture. */
gboolean tessera_chain_init (TesseraChain               *self,
                             const TesseraBatchSettings *settings,
                             const TesseraSettings      *filter_settings,
                             const TesseraResources     *resources,
                             GError                    **error);
void     tessera_chain_clear (TesseraChain *self);

/* A branch lets another thread apply the same chain, on the built-in path.  It borrows all but its
 * runner, its progress and its list of devices.
 */
TesseraChain *tessera_chain_branch (const TesseraChain *self, TesseraProgress progress);
/* Frees a branch, and adds its devices to the chain's. */
void tessera_chain_join (TesseraChain *self, TesseraChain *branch);
/* Whether the filter asks GIMP for a palette or a gradient, which only the caller's thread may. */
gboolean tessera_chain_asks_gimp (const TesseraChain *self);

gboolean tessera_chain_open_device (TesseraChain *self, GError **error);
/* Starts getting a device for that many pictures of that size, before any has been read.  Returns
 * FALSE if their size does not tell the work.
 */
gboolean tessera_chain_prepare_device (TesseraChain *self, gint width, gint height, guint to_come);

/* What the filter gets to see, for the layer column: empty for the picture as
 * it is.
 */
gchar *tessera_chain_describe_source (const TesseraChain *self, gint band);
/* A text with all the settings that rows and side files depend on; with `drawing`, with those that
 * pictures do.  A file that they name is in it by the digest of its bytes.
 */
gchar *tessera_chain_describe (const TesseraChain *self, gint band, gboolean drawing);

typedef struct
{
  gboolean draw;
  /* For each side file, its path, or NULL if it is not to be written. */
  const GPtrArray *side_paths;
  guint            page;
  guint            to_come; /* pictures, this one included, by which the device is chosen */
  /* Gets each frame before the last, as it comes. */
  gboolean (*write_frame) (gint frame, const TesseraRaster *picture, gpointer data, GError **error);
  gpointer data;
  const TesseraStretch
      *stretch; /* for a check picture, in its own numbers; NULL to find it from the picture */
  const TesseraPagePartners *partners; /* which are resampled as the picture is */
} TesseraRequest;

/* Puts the result in the picture's place; with nothing to draw it is cleared.
 * The side files among the `results` are not yet in place.
 */
gboolean tessera_chain_apply (TesseraChain         *self,
                              const TesseraRequest *request,
                              TesseraRaster        *picture,
                              TesseraResults       *results,
                              TesseraNotices       *notices,
                              GError              **error);
