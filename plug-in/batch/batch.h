/* Runs a filter over many files. */
#pragma once

#include "batch/settings.h"
#include "files/pictures/picture-file.h"

/* Opens what is not a PNG, JPEG or TIFF file. */
typedef gboolean (*TesseraLoadFunc) (const gchar   *path,
                                     gboolean       as_stored,
                                     TesseraRaster *picture,
                                     GError       **error);

/* Callbacks to the front end that started the batch.  They are called on the caller's thread. */
typedef struct
{
  /* Hears of a file that failed, or of something else worth knowing. */
  void (*tell) (const gchar *message, gpointer data);
  /* Returns FALSE to stop the batch. */
  gboolean (*progress) (guint finished, guint total, gpointer data);
  /* Gets the CSV text if there is no file for it.  May be NULL. */
  void (*print) (const gchar *text, gpointer data);
  gpointer data;
  /* Hears where the result of a file's page is, also if it was there already.  May be NULL. */
  void (*drawn) (const gchar *file, guint page, const gchar *path, gpointer data);
  /* Hears why a file or a page has failed.  If this is NULL, `tell` does. */
  void (*tell_failure) (const gchar *message, gpointer data);
} TesseraListener;

/* What a batch needs of GIMP. */
typedef struct
{
  const TesseraResources *resources;
  TesseraLoadFunc         load;
  gboolean                reads_png_gamma; /* as GIMP 3 does, and 2.10 does not */
} TesseraLoader;

typedef struct
{
  gboolean started; /* the call was accepted, and files may have been written */
  guint    done, failed, kept;
  gchar   *device; /* the names of all that ran */
} TesseraBatchCounts;

/* `filter_settings` stand in for the preset and the options, and `paths` for the input.
 * A file that fails is told and counted, and is no error.
 */
gboolean tessera_batch_run (const TesseraBatchSettings *settings,
                            const TesseraSettings      *filter_settings,
                            const gchar *const         *paths,
                            const TesseraLoader        *loader,
                            const TesseraListener      *listener,
                            TesseraBatchCounts         *counts,
                            GError                    **error);

/* The counts and the devices, in one line. */
gchar *tessera_batch_counts_describe (const TesseraBatchCounts *self);
void   tessera_batch_counts_clear (TesseraBatchCounts *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraBatchCounts, tessera_batch_counts_clear)
