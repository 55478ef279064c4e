/* A live preview: runs the filter again after each change, and drops the run
 * that the change has made stale.
 */
#pragma once

#include "gimp/dialog/preview-source.h"
#include "gimp/dialog/task.h"

typedef enum
{
  TESSERA_PREVIEW_STALE,
  TESSERA_PREVIEW_READY,
  TESSERA_PREVIEW_REFUSED /* the settings are such that OK would fail too */
} TesseraPreviewState;

typedef struct
{
  /* Set by the owner. */
  const TesseraFilter   *filter;
  const TesseraSettings *settings;
  TesseraRunner         *runner;
  /* `job` is NULL unless the state is "ready". */
  void (*report) (TesseraPreviewState state, const TesseraJob *job, gpointer data);
  /* Gets the TesseraColor that have been sampled, as filters see them.  May be NULL. */
  void (*picked) (const GArray *samples, gpointer data);
  /* Hears of the pixel that the right button has clicked on. */
  void (*clicked) (gint x, gint y, gpointer data);
  gpointer data;

  GtkWidget           *widget, *toggle, *progress, *status;
  GArray              *samples;
  gboolean             has_new_samples;
  TesseraCanvas        canvas;
  TesseraPreviewSource source;
  TesseraTask         *task;   /* that is running */
  TesseraView          asked;  /* of the latest task */
  gboolean             wanted; /* another must follow it */
  gboolean             stopped;
  guint                pause, ticks;
} TesseraPreview;

void tessera_preview_init (TesseraPreview *self,
                           TesseraHandle   image,
                           TesseraHandle   drawable,
                           gint            height);
/* The settings have changed. */
void tessera_preview_invalidate (TesseraPreview *self);
/* The image may have changed.  A filter with a table is run again, since its
 * figures would otherwise be wrong.
 */
void tessera_preview_recount (TesseraPreview *self);

/* Must come before its widget is destroyed. */
void tessera_preview_stop (TesseraPreview *self);
/* Waits until the runner is free again. */
void tessera_preview_clear (TesseraPreview *self);
