/* A preview's source: the drawable, kept open from one task to the next, and
 * the picture of it that lies under the result.
 */
#pragma once

#include "gimp/dialog/canvas.h"
#include "gimp/partners.h"

typedef struct
{
  /* Set by the owner. */
  TesseraHandle               image, drawable;
  TesseraCanvas              *canvas;
  const TesseraMadeSelection *made;     /* as for tessera_input_locate () */
  gboolean                    outdated; /* the image may have changed since it was opened */

  TesseraInput          input;
  TesseraCommon         located;  /* the settings that the input was found with */
  TesseraJob            opened;   /* what a job is given; its source is NULL until then */
  gdouble               contrast; /* how many times the stretch is doubled */
  TesseraStretched      stretched;
  const TesseraSurface *shown;       /* that source, stretched if it is deep */
  gboolean              drawn;       /* canvas->before is of this source */
  TesseraDownsampler    downsampler; /* of the next such picture */
  gint                  rows;        /* that are in the downsampler */
  guint                 downsampling;
  TesseraMemo           memo;
} TesseraPreviewSource;

/* These stand for tessera_input_locate () and tessera_input_open (), and may
 * not be called while a task reads the source.
 */
gboolean
tessera_preview_source_locate (TesseraPreviewSource *self, TesseraJob *job, GError **error);
gboolean tessera_preview_source_open (TesseraPreviewSource *self, TesseraJob *job, GError **error);
/* And this stands for tessera_open_partners_init (). */
gboolean tessera_preview_source_open_partners (const TesseraPreviewSource *self,
                                               TesseraOpenPartners        *partners,
                                               TesseraJob                 *job,
                                               GError                    **error);

/* Whether the source is shown stretched.  Only then has its contrast an effect. */
gboolean tessera_preview_source_is_deep (const TesseraPreviewSource *self);
void     tessera_preview_source_set_contrast (TesseraPreviewSource *self, gdouble contrast);
/* Starts making canvas->before, unless it will do for the canvas's view. */
void tessera_preview_source_update (TesseraPreviewSource *self);
void tessera_preview_source_close (TesseraPreviewSource *self);
