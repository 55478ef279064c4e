/* Count Objects: draws the objects over the preview from their labels, at the screen's resolution.
 * Moving and zooming thus compute nothing, and lines and numbers keep their size.
 */
#include <math.h>
#include <string.h>

#include "filters/objects/objects.h"
#include "gimp/dialog/custom/custom.h"

#define REJECTED G_MAXUINT32
#define FONT_SIZE 11
/* A digit is this wide, with the space that it needs. */
#define DIGIT_WIDTH 7
/* Numbers go beside objects that are too small for them, while they cover no more of the view. */
#define MOST_COVERED 0.04

typedef struct
{
  TesseraDialog   *dialog;
  cairo_surface_t *picture; /* NULL if it has to be drawn again */
  cairo_matrix_t   view;    /* that it was drawn for */
} Sketch;

/* The picture while it is drawn. */
typedef struct
{
  const TesseraRows        *rows;
  const TesseraObjectStyle *style;
  cairo_matrix_t            view;
  gint                      width, height;
  guint32                  *pixels; /* as cairo has them */
  guint32                  *labels; /* for each of those, of the set that is being drawn */
  TesseraRect               shown;  /* the part that the area covers */
} Sheet;

static const TesseraColor orange = { { 1, 0.45, 0.2 } }, green = { { 0.1, 1, 0.1 } },
                          magenta = { { 1, 0, 1 } }, gold = { { 1, 0.85, 0 } }, black = { { 0 } },
                          white = { { 1, 1, 1 } };

static guint32
pack (const TesseraColor *color, gdouble opacity)
{
  guint32 pixel = (guint32) lround (255 * opacity);

  for (gint c = 0; c < 3; c++)
    pixel = pixel << 8 | (guint32) lround (255 * opacity * CLAMP (color->rgba[c], 0, 1));
  return pixel;
}

static gint
to_column (const Sheet *self, gint x)
{
  return (gint) CLAMP (ceil (self->view.x0 + x * self->view.xx - 0.5), 0, self->width);
}

/* Each pixel of the screen gets the label that is under its middle. */
static void
sample (const Sheet *self, const TesseraLabels *labels, guint32 for_zero)
{
  const TesseraRect *area = &labels->area;

  memset (self->labels, 0, sizeof *self->labels * self->width * self->height);
  for (gint row = 0; row < self->height; row++)
    {
      gint y = (gint) floor ((row + 0.5 - self->view.y0) / self->view.yy) - area->y;

      for (guint32 i = y < 0 || y >= area->height ? 0 : labels->firsts[y];
           i > 0 && i < labels->firsts[y + 1]; i++)
        for (gint x   = to_column (self, area->x + labels->runs[i].left),
                  end = to_column (self, area->x + labels->runs[i].right);
             x < end; x++)
          self->labels[(gsize) row * self->width + x]
              = labels->labels[i] ? labels->labels[i] : for_zero;
    }
}

/* Whether another label lies at that distance from a pixel, along an axis. */
static gboolean
is_near_edge (const Sheet *self, gint x, gint y, gint distance)
{
  const guint32 *own  = &self->labels[(gsize) y * self->width + x];
  gssize         down = (gssize) distance * self->width;

  return (x >= distance && own[-distance] != *own)
         || (x + distance < self->width && own[distance] != *own)
         || (y >= distance && own[-down] != *own)
         || (y + distance < self->height && own[down] != *own);
}

/* The pixels for an outline, for the shade inside that, and for the rest.  0 draws nothing. */
typedef struct
{
  guint32 outline, shade, fill;
} Pen;

static Pen
choose_pen (const Sheet *self, guint32 label)
{
  const TesseraObject *object
      = label == REJECTED ? NULL : tessera_object_at (self->rows, label - 1);
  gboolean     is_edited = object && g_str_equal (object->edited, "true");
  TesseraColor color;
  guint32      solid;

  if (! object)
    return (Pen){ pack (&orange, 0.55), pack (&orange, 0.2), pack (&orange, 0.2) };
  color = tessera_object_is_positive (object) ? self->style->positive_color
          : self->style->output == TESSERA_DRAW_COLORS && ! *object->positive
              ? tessera_object_get_hue ((guint32) object->number)
              : self->style->highlight;
  if (self->style->output == TESSERA_DRAW_OUTLINES)
    return (Pen){ pack (is_edited && ! tessera_object_is_positive (object) ? &green : &color, 1),
                  pack (&black, 0.4), is_edited ? pack (&green, 0.25) : 0 };
  solid = self->style->output == TESSERA_DRAW_MASK
              ? pack (&white, 1)
              : pack (&color, self->style->backdrop == BACKDROP_PICTURE ? 0.6 : 1);
  return (Pen){ is_edited ? pack (&green, 1) : solid, solid, solid };
}

/* Without `fixed`, the labels are those of the objects, and each has its own pen. */
static void
draw_labels (const Sheet *self, const TesseraLabels *labels, const Pen *fixed)
{
  guint32 last = 0;
  Pen     pen  = fixed ? *fixed : (Pen){ 0 };

  if (! labels->end)
    return;
  sample (self, labels, fixed ? 0 : REJECTED);
  for (gint y = 0; y < self->height; y++)
    for (gint x = 0; x < self->width; x++)
      {
        guint32 label = self->labels[(gsize) y * self->width + x], pixel;

        if (! label)
          continue;
        pen   = fixed || label == last ? pen : choose_pen (self, label);
        last  = label;
        pixel = is_near_edge (self, x, y, 1)   ? pen.outline
                : is_near_edge (self, x, y, 2) ? pen.shade
                                               : pen.fill;
        if (pixel)
          self->pixels[(gsize) y * self->width + x] = pixel;
      }
}

/* FALSE if its middle is out of sight. */
static gboolean
locate (const Sheet *self, const TesseraObject *object, gint *x, gint *y)
{
  *x = (gint) CLAMP (floor (self->view.x0 + object->x * self->view.xx), -1, self->width);
  *y = (gint) CLAMP (floor (self->view.y0 + object->y * self->view.yy), -1, self->height);
  return *x >= 0 && *y >= 0 && *x < self->width && *y < self->height;
}

/* An object that is smaller than a pixel of the screen must not fall between two of them.  Returns
 * how many objects are in sight.
 */
static guint
draw_dots (const Sheet *self)
{
  guint seen = 0;

  for (guint i = 0; i < self->rows->rows->len; i++)
    {
      const TesseraObject *object = tessera_object_at (self->rows, i);
      gint                 x, y;

      if (! locate (self, object, &x, &y))
        continue;
      seen++;
      if (MIN (object->width, object->height) * self->view.xx < 2)
        self->pixels[(gsize) y * self->width + x] = choose_pen (self, i + 1).outline;
    }
  return seen;
}

/* If all of the box has that label, it is marked as taken. */
static gboolean
claim (const Sheet *self, TesseraRect box, guint32 label)
{
  if (tessera_rect_intersect (&box, &self->shown).width != box.width
      || tessera_rect_intersect (&box, &self->shown).height != box.height)
    return FALSE;
  for (gint takes = FALSE; takes <= TRUE; takes++)
    for (gint y = box.y; y < box.y + box.height; y++)
      for (guint32 *own = &self->labels[(gsize) y * self->width + box.x], *end = own + box.width;
           own < end; own++)
        if (takes)
          *own = REJECTED;
        else if (*own != label)
          return FALSE;
  return TRUE;
}

static void
write_text (cairo_t *cr, const gchar *text, gdouble x, gdouble y)
{
  cairo_move_to (cr, x, y + FONT_SIZE - 2);
  cairo_text_path (cr, text);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.8);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill (cr);
}

/* A number is written only where it hides no outline, and never so many that they hide the picture.
 */
static void
write_numbers (const Sheet *self, cairo_t *cr, guint seen)
{
  gdouble  each      = (log10 (self->rows->rows->len + 1.0) + 1) * DIGIT_WIDTH * FONT_SIZE;
  gboolean go_beside = seen * each <= MOST_COVERED * self->width * self->height;

  for (guint i = 0; i < self->rows->rows->len; i++)
    {
      const TesseraObject *object = tessera_object_at (self->rows, i);
      gchar                text[16];
      TesseraRect          box = { .height = FONT_SIZE }, beside;

      if (! locate (self, object, &box.x, &box.y)
          || (! go_beside && object->height * self->view.yy < 2 * FONT_SIZE))
        continue;
      box.width = DIGIT_WIDTH * g_snprintf (text, sizeof text, "%u", (guint) object->number);
      box.x -= box.width / 2;
      box.y -= box.height / 2;
      beside   = box;
      beside.x = to_column (self, (gint) (object->left + object->width)) + 2;
      if (object->height * self->view.yy >= 2 * FONT_SIZE
          && claim (self, tessera_rect_grow (box, 2, 2), i + 1))
        write_text (cr, text, box.x, box.y);
      else if (go_beside && claim (self, beside, 0))
        write_text (cr, text, beside.x, beside.y);
    }
}

/* Each name stands at its region's first pixel, if there are several with room for names. */
static void
write_names (const Sheet *self, cairo_t *cr, const TesseraRegions *regions)
{
  const TesseraLabels *pixels  = &regions->pixels;
  g_autofree gboolean *written = g_new0 (gboolean, pixels->pieces + 1);
  gdouble              side
      = self->view.xx
        * sqrt ((gdouble) pixels->area.width * pixels->area.height / MAX (pixels->pieces, 1));

  for (guint32 i = 1; i < pixels->end && pixels->pieces > 1 && side > 4 * FONT_SIZE; i++)
    if (! written[pixels->labels[i]])
      {
        g_autofree gchar *name
            = g_utf8_make_valid (tessera_regions_get_name (regions, pixels->labels[i] - 1), -1);

        written[pixels->labels[i]] = TRUE;
        write_text (cr, name,
                    self->view.x0 + (pixels->area.x + pixels->runs[i].left) * self->view.xx + 2,
                    self->view.y0 + (pixels->area.y + pixels->runs[i].y) * self->view.yy + 2);
      }
}

static cairo_surface_t *
draw_picture (const TesseraJob *job, const cairo_matrix_t *view, const GtkAllocation *size)
{
  const TesseraSketch      *sketch = &job->results.sketch;
  const TesseraRect        *area   = &sketch->things.area;
  const TesseraObjectStyle *style  = &((const TesseraObjectSettings *) job->settings)->style;
  cairo_surface_t          *picture
      = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size->width, size->height);
  g_autofree guint32 *labels   = g_new (guint32, (gsize) size->width * size->height);
  Sheet               self     = { job->results.tables->pdata[0],
                                   style,
                                   *view,
                                   size->width,
                                   size->height,
                                   (guint32 *) cairo_image_surface_get_data (picture),
                                   labels };
  gboolean            outlines = style->output == TESSERA_DRAW_OUTLINES;
  guint32             part     = pack (&magenta, 0.55);
  guint               seen;
  cairo_t            *cr;

  if (! self.pixels)
    return picture;
  self.shown = tessera_rect_intersect (&(TesseraRect){ 0, 0, size->width, size->height },
                                       &(TesseraRect){ (gint) (view->x0 + area->x * view->xx),
                                                       (gint) (view->y0 + area->y * view->yy),
                                                       (gint) (area->width * view->xx),
                                                       (gint) (area->height * view->yy) });
  draw_labels (&self, &sketch->regions.pixels, &(Pen){ pack (&gold, 1) });
  if (outlines)
    {
      draw_labels (&self, &sketch->grown, &(Pen){ pack (&style->highlight, 0.45) });
      draw_labels (&self, &sketch->part, &(Pen){ part, part, part });
    }
  draw_labels (&self, &sketch->things, NULL);
  seen = draw_dots (&self);
  cairo_surface_mark_dirty (picture);
  cr = cairo_create (picture);
  cairo_set_font_size (cr, FONT_SIZE);
  cairo_set_line_width (cr, 2.5);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  if (outlines && style->numbers)
    write_numbers (&self, cr, seen);
  write_names (&self, cr, &sketch->regions);
  cairo_destroy (cr);
  return picture;
}

static void
forget_picture (gpointer data)
{
  g_clear_pointer (&((Sketch *) data)->picture, cairo_surface_destroy);
}

static void
draw (cairo_t *cr, gpointer data)
{
  Sketch                   *self   = data;
  const TesseraCanvas      *canvas = &self->dialog->preview.canvas;
  const TesseraObjectStyle *style
      = &((const TesseraObjectSettings *) self->dialog->job->settings)->style;
  cairo_matrix_t view = tessera_canvas_get_matrix (canvas);
  GtkAllocation  size;

  gtk_widget_get_allocation (canvas->widget, &size);
  if (self->picture
      && (view.xx != self->view.xx || view.x0 != self->view.x0 || view.y0 != self->view.y0
          || size.width != cairo_image_surface_get_width (self->picture)
          || size.height != cairo_image_surface_get_height (self->picture)))
    forget_picture (self);
  if (! self->picture)
    self->picture = draw_picture (self->dialog->job, &view, &size);
  self->view = view;
  if (style->output == TESSERA_DRAW_MASK || style->backdrop == BACKDROP_PAPER)
    {
      gdouble level = style->output != TESSERA_DRAW_MASK;

      cairo_set_source_rgb (cr, level, level, level);
      cairo_paint (cr);
    }
  cairo_set_source_surface (cr, self->picture, 0, 0);
  cairo_paint (cr);
}

static void
free_sketch (gpointer self)
{
  forget_picture (self);
  g_free (self);
}

void
tessera_sketch_build (TesseraDialog *dialog)
{
  Sketch *self = g_new (Sketch, 1);

  *self                         = (Sketch){ dialog };
  dialog->preview.canvas.sketch = (TesseraPainter){ draw, self };
  tessera_dialog_watch (dialog, forget_picture, self, free_sketch);
}
