/* A scale bar: its settings, and where its parts go in an image. */
#pragma once

#include <cairo.h>

#include "gimp/call.h"

typedef struct
{
  TesseraScaleSettings scale; /* its unit is not used */
  gdouble              length;
  gint                 unit, corner, style, thickness, text_size;
  TesseraColor         color;
} TesseraBarSettings;

typedef struct
{
  TesseraScale scale;
  gdouble      length; /* in the unit */
  const gchar *unit;
  gchar        text[80];
  gint         text_size;
  TesseraColor color;
  gboolean     has_box;
  TesseraColor box_color;
  /* In the image's pixels.  The text is centred in its place. */
  TesseraRect bar, text_place, box;
} TesseraBar;

gboolean tessera_bar_lay_out (TesseraBar               *self,
                              const TesseraBarSettings *settings,
                              TesseraHandle             image,
                              GError                  **error);
/* Draws the text in its place and colour. */
void tessera_bar_draw_text (const TesseraBar *self, cairo_t *cr);

/* Returns TRUE for OK. */
gboolean tessera_bar_dialog_run (const TesseraCall *call);

extern const TesseraChoice tessera_bar_units[], tessera_bar_corners[], tessera_bar_styles[];
