/* Draws the objects as the job's result. */
#include "filters/objects/stages.h"

#include <math.h>
#include <string.h>

#include "ops/overlay.h"

/* A line is a pixel wide for each this many of the picture's side, so that it shows on a screen. */
#define SIDE_A_LINE 900.0
#define N_HUES 89
/* Of the picture, by the smallest numbers. */
#define MOST_COVERED 0.2

enum
{
  MARK_NOTHING,
  MARK_GROWN,
  MARK_PART,
  MARK_SHADE, /* inside an outline, so that this shows on light objects too */
  MARK_OUTLINE,
  MARK_POSITIVE,
  MARK_WHITE,
  MARK_HUES,
  N_MARKS = MARK_HUES + N_HUES
};

typedef struct
{
  const TesseraLabels *labels;
  TesseraOverlay      *overlay;
} Canvas;

static void
fill (const Canvas *self, gint y, gint left, gint right, guint8 mark)
{
  if (left < right)
    memset (self->overlay->marks->pixels + y * self->overlay->marks->stride + left, mark,
            right - left);
}

typedef struct
{
  const Canvas *canvas;
  gint          y;
  guint8        mark;
} Filling;

static void
fill_part (gint left, gint right, gpointer data)
{
  const Filling *self = data;

  fill (self->canvas, self->y, left, right, self->mark);
}

static void
fill_inside (const Canvas *self, guint32 index, gint depth, guint8 mark)
{
  tessera_labels_visit_inside (self->labels, index, depth, fill_part,
                               &(Filling){ self, self->labels->runs[index].y, mark });
}

static guint8
mark_of (const TesseraObjects *objects, guint32 label, gint output)
{
  const TesseraObject *object = tessera_object_at (objects->rows, label - 1);

  if (output == TESSERA_DRAW_MASK)
    return MARK_WHITE;
  if (tessera_object_is_positive (object))
    return MARK_POSITIVE;
  return output == TESSERA_DRAW_COLORS && ! *object->positive
             ? MARK_HUES + ((guint32) object->number - 1) % N_HUES
             : MARK_OUTLINE;
}

static void
mark_runs (const Canvas *self, const TesseraObjects *objects, gint output, gint line)
{
  const TesseraLabels *labels = self->labels;

  for (guint32 i = 1; i < labels->end; i++)
    {
      const Run *run = &labels->runs[i];

      if (! labels->labels[i])
        continue;
      fill (self, run->y, run->left, run->right, mark_of (objects, labels->labels[i], output));
      if (output == TESSERA_DRAW_OUTLINES)
        {
          fill_inside (self, i, line, MARK_SHADE);
          fill_inside (self, i, 2 * line, MARK_NOTHING);
        }
    }
}

static void
mark_grown (const Canvas *self, gint line)
{
  for (guint32 i = 1; i < self->labels->end; i++)
    if (self->labels->labels[i])
      {
        fill (self, self->labels->runs[i].y, self->labels->runs[i].left,
              self->labels->runs[i].right, MARK_GROWN);
        fill_inside (self, i, line, MARK_NOTHING);
      }
}

static void
mark_part (const Canvas *self, const TesseraLabels *part)
{
  for (guint32 i = 1; i < part->end; i++)
    {
      guint8 *row = self->overlay->marks->pixels + part->runs[i].y * self->overlay->marks->stride;

      for (gint x = part->runs[i].left; x < part->runs[i].right && part->labels[i]; x++)
        row[x] = row[x] >= MARK_OUTLINE ? row[x] : MARK_PART;
    }
}

/* A number goes on its object, or else beside it.  It never hides an outline or
 * another number, since those are what the picture is checked by.
 */
static gboolean
mark_number (const Canvas *self, const TesseraRows *rows, guint32 label, gint height)
{
  static const gdouble sides[][2]
      = { { 0, 0 },        { 1, 0 },         { 0, -1 },      { 0, 1 },       { -1, 0 },
          { 0.75, -0.75 }, { -0.75, -0.75 }, { 0.75, 0.75 }, { -0.75, 0.75 } };
  const TesseraObject *object = tessera_object_at (rows, label - 1);
  gchar                text[16];
  TesseraRect          middle;

  g_snprintf (text, sizeof text, "%u", (guint) object->number);
  middle = tessera_overlay_place_text (self->overlay, text, height, object->x, object->y);
  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      TesseraRect place
          = i == 0 ? middle
                   : tessera_overlay_place_text (
                       self->overlay, text, height,
                       object->left
                           + (object->width + sides[i][0] * (object->width + middle.width - 1)) / 2,
                       object->top
                           + (object->height + sides[i][1] * (object->height + middle.height - 1))
                                 / 2);

      if (tessera_overlay_has_room (self->overlay, &place, height, MARK_OUTLINE)
          && tessera_labels_get (self->labels, place.x + place.width / 2,
                                 place.y + place.height / 2)
                 == (i == 0 ? label : 0))
        {
          tessera_overlay_write_text (self->overlay, text, height, &place);
          return TRUE;
        }
    }
  return FALSE;
}

/* Numbers grow with their objects, in steps, from the least height that can be read to one that
 * would crowd the picture.  If even the least would, there are none.  A batch's pictures keep
 * them, since nothing else there leads from an object to its row.
 */
static void
mark_numbers (const Canvas *self, TesseraJob *job, const TesseraRows *rows)
{
  guint32 n           = self->labels->pieces;
  gdouble most        = MIN (sqrt (tessera_job_pixels (job)) / 25, 400),
          digits      = floor (log10 (MAX (n, 1))) + 1;
  gboolean is_crowded = ! job->in_batch
                        && n * digits * TESSERA_LEAST_NUMBER_HEIGHT * TESSERA_LEAST_NUMBER_HEIGHT
                               > MOST_COVERED * tessera_job_pixels (job);
  gboolean all = ! is_crowded;

  for (guint32 i = 0; i < n && ! is_crowded; i++)
    {
      gdouble wanted = MIN (0.8 * sqrt (tessera_object_at (rows, i)->count / (digits + 3.5)), most);
      gint height = (gint) MAX (exp2 (round (4 * log2 (wanted)) / 4), TESSERA_LEAST_NUMBER_HEIGHT);

      while (! mark_number (self, rows, i + 1, height))
        if ((height /= 2) < TESSERA_LEAST_NUMBER_HEIGHT)
          {
            all = FALSE;
            break;
          }
    }
  if (! all)
    tessera_notices_add (
        &job->notices, HINT,
        N_ ("Some objects have no room for their numbers. All are outlined and counted."));
}

TesseraColor
tessera_object_get_hue (guint32 number)
{
  gint         index  = (gint) ((number - 1) % N_HUES);
  gdouble      sixths = 6.0 * (index * 34 % N_HUES) / N_HUES;
  TesseraColor color  = { { 0, 0, 0, 1 } };

  for (gint c = 0; c < 3; c++)
    color.rgba[c]
        = 0.15 + (index % 2 ? 0.6 : 0.85) * CLAMP (fabs (fmod (sixths + 4 * c, 6) - 3) - 1, 0, 1);
  return color;
}

static TesseraColor
color_of (const TesseraObjectStyle *style, gint mark)
{
  static const TesseraColor fixed[MARK_HUES] = {
    [MARK_PART]  = { { 1, 0, 1, 0.55 } },
    [MARK_SHADE] = { { 0, 0, 0, 0.4 } },
    [MARK_WHITE] = { { 1, 1, 1, 1 } },
  };
  TesseraColor color = mark >= MARK_HUES       ? tessera_object_get_hue (mark - MARK_HUES + 1)
                       : mark == MARK_POSITIVE ? style->positive_color
                       : mark == MARK_OUTLINE || mark == MARK_GROWN ? style->highlight
                                                                    : fixed[mark];

  if (mark == MARK_GROWN)
    color.rgba[3] = 0.45;
  if (mark >= MARK_OUTLINE && style->output == TESSERA_DRAW_COLORS
      && style->backdrop == BACKDROP_PICTURE)
    color.rgba[3] = 0.6;
  for (gint c = 0; c < 3 && style->output == TESSERA_DRAW_MASK; c++)
    color.rgba[c] *= color.rgba[3];
  return color;
}

gboolean
tessera_objects_draw (const TesseraObjects     *self,
                      TesseraJob               *job,
                      const TesseraSource      *source,
                      const TesseraObjectStyle *style,
                      GError                  **error)
{
  g_auto (TesseraOverlay) overlay = { 0 };
  Canvas                  canvas  = { &self->labels, &overlay };
  gint line = (gint) MAX (round (sqrt (tessera_job_pixels (job)) / SIDE_A_LINE), 1);

  if (! tessera_overlay_init (&overlay, &job->source.area, error))
    return FALSE;
  if (style->output == TESSERA_DRAW_OUTLINES)
    mark_grown (&(Canvas){ &self->grown, &overlay }, line);
  mark_runs (&canvas, self, style->output, line);
  if (style->output == TESSERA_DRAW_OUTLINES)
    {
      mark_part (&canvas, &self->part);
      if (style->numbers)
        mark_numbers (&canvas, job, self->rows);
    }
  for (gint mark = 0; mark < N_MARKS; mark++)
    overlay.colors[mark] = color_of (style, mark);
  return tessera_overlay_paint (&overlay, source, &job->result, error);
}
