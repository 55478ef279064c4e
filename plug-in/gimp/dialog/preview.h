/* A live preview: runs the filter again after each change, and drops the run
 * that the change has made stale.
 */
#pragma once

#include "gimp/dialog/pointer.h"
#include "gimp/dialog/preview-source.h"
#include "gimp/dialog/task.h"

typedef enum
{
  TESSERA_PREVIEW_STALE,
  TESSERA_PREVIEW_READY,
  TESSERA_PREVIEW_FAILED,
  TESSERA_PREVIEW_REFUSED /* the settings are such that OK would fail too */
} TesseraPreviewState;

typedef struct
{
  /* Set by the owner, who also sets the first members of `source`, apart from its canvas. */
  const TesseraFilter   *filter;
  const TesseraSettings *settings;
  TesseraRunner         *runner;
  /* `job` is NULL unless the state is "ready", and lasts until it is so again.  `warning` has the
   * job's doubts or the error, a line for each.
   */
  void (*report) (TesseraPreviewState state,
                  const TesseraJob   *job,
                  const gchar        *warning,
                  gpointer            data);
  gpointer data;

  GtkWidget           *widget, *toggle, *contrast, *progress, *status;
  TesseraCanvas        canvas;
  TesseraPointer       pointer;
  TesseraPreviewSource source;
  TesseraTask         *task, *shown; /* the one that is running, and the last that was ready */
  TesseraView          asked;        /* of the latest task */
  gboolean             wanted;       /* another must follow it */
  gboolean             stopped;
  gint64               last_asked;
  guint                pause, ticks;
} TesseraPreview;

void tessera_preview_init (TesseraPreview *self);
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
