/* The tool that samples the source's colours, under a click or along a stroke. */
#include <math.h>

#include "gimp/dialog/custom/custom.h"

typedef struct
{
  TesseraDialog    *dialog;
  TesseraPickedFunc picked;
  GArray           *samples;
  gboolean          has_new;
} Picker;

static TesseraColor
pick_color (const TesseraSurface *surface, gint x, gint y)
{
  gfloat       held[4];
  TesseraColor color = { { 0, 0, 0, 1 } };

  surface->read (surface, &(TesseraRect){ x, y, 1, 1 }, (guint8 *) held, sizeof held);

  for (gint c = 0; c < 3; c++)
    color.rgba[c] = tessera_get_fraction ((guint8 *) held, surface->format.depth,
                                          surface->format.channels > 2 ? c : 0);
  return color;
}

static void
sample (Picker *self, TesseraPoint place)
{
  const TesseraSurface *pixels = self->dialog->preview.source.opened.source.pixels;
  TesseraRect           pixel  = { (gint) floor (place.x), (gint) floor (place.y), 1, 1 };
  TesseraColor          color;

  if (! pixels || ! tessera_rect_intersect (&pixel, &self->dialog->preview.canvas.area).width)
    return;
  color = pick_color (pixels, pixel.x, pixel.y);
  color = tessera_dialog_round (self->dialog, &color);
  g_array_append_val (self->samples, color);
  self->has_new = TRUE;
}

static void
on_pressed (const TesseraStroke *stroke, gpointer data)
{
  Picker *self = data;

  if (stroke->button != 1)
    return;
  g_array_set_size (self->samples, stroke->has_shift ? self->samples->len : 0);
  sample (self, stroke->now);
}

/* A quick stroke's events lie far apart. */
static void
on_dragged (const TesseraStroke *stroke, gpointer data)
{
  Picker *self  = data;
  gint    steps = (gint) ceil (tessera_points_distance (stroke->last, stroke->now)
                               * self->dialog->preview.canvas.zoom);

  for (gint i = 1; i <= steps && stroke->button == 1; i++)
    sample (self, (TesseraPoint){ stroke->last.x + (stroke->now.x - stroke->last.x) * i / steps,
                                  stroke->last.y + (stroke->now.y - stroke->last.y) * i / steps });
}

static void
on_released (const TesseraStroke *stroke, gpointer data)
{
  Picker *self = data;

  if (self->has_new)
    self->picked (self->dialog, self->samples);
  self->has_new = FALSE;
}

static void
free_picker (gpointer self)
{
  g_array_unref (((Picker *) self)->samples);
  g_free (self);
}

TesseraTool
tessera_picker_new (TesseraDialog *dialog, TesseraPickedFunc picked)
{
  Picker *self = g_new (Picker, 1);

  *self = (Picker){ dialog, picked, g_array_new (FALSE, FALSE, sizeof (TesseraColor)) };
  g_object_set_data_full (G_OBJECT (dialog->preview.canvas.widget), "tessera-picker", self,
                          free_picker);
  return (TesseraTool){ on_pressed, on_dragged, on_released, self };
}
