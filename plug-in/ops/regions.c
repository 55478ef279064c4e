#include "ops/regions.h"

#include <math.h>
#include <string.h>

#include "ops/label-writer.h"
#include "params/param.h"

static const gchar *const shape_names[]
    = { [TESSERA_SHAPE_RECT] = "rect", [TESSERA_SHAPE_ELLIPSE] = "ellipse" };

void
tessera_shape_clip_row (const TesseraShape *self, gint y, gint *left, gint *right)
{
  gdouble down = (y + 0.5 - self->top) / self->height, from = self->left, to = from + self->width;

  if (self->kind == TESSERA_SHAPE_NONE)
    return;
  if (down < 0 || down >= 1)
    to = from;
  else if (self->kind == TESSERA_SHAPE_ELLIPSE)
    {
      gdouble half = self->width * sqrt (down * (1 - down));

      from = self->left + self->width / 2 - half;
      to   = from + 2 * half;
    }
  *left  = (gint) CLAMP (ceil (from - 0.5), *left, *right);
  *right = (gint) CLAMP (ceil (to - 0.5), *left, *right);
}

const gchar *
tessera_shape_get_name (const TesseraShape *self)
{
  return shape_names[self->kind];
}

gchar *
tessera_shape_to_text (const TesseraShape *self)
{
  const gdouble numbers[] = { self->left, self->top, self->width, self->height };
  GString      *text      = g_string_new (shape_names[self->kind]);

  for (gint i = 0; i < 4; i++)
    {
      g_autofree gchar *number = tessera_number_to_text (numbers[i]);

      g_string_append (g_string_append_c (text, i ? ',' : ':'), number);
    }
  return g_string_free (text, FALSE);
}

gboolean
tessera_shape_parse (TesseraShape *self, const gchar *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, ":,", -1);
  gdouble        numbers[4];

  if (g_strv_length (words) != 5)
    return FALSE;
  for (gint i = 0; i < 4; i++)
    {
      gchar *end;

      numbers[i] = g_ascii_strtod (g_strstrip (words[i + 1]), &end);
      if (end == words[i + 1] || *end || ! (fabs (numbers[i]) < G_MAXINT))
        return FALSE;
    }
  *self = (TesseraShape){ TESSERA_SHAPE_NONE, numbers[0], numbers[1], numbers[2], numbers[3] };
  for (gint kind = TESSERA_SHAPE_RECT; kind <= TESSERA_SHAPE_ELLIPSE; kind++)
    if (strcmp (words[0], shape_names[kind]) == 0)
      self->kind = kind;
  return self->kind != TESSERA_SHAPE_NONE && self->width > 0 && self->height > 0;
}

TesseraShape
tessera_grid_get_cell (const TesseraGrid *self, const TesseraShape *bounds, gint row, gint column)
{
  gdouble across = bounds->width / self->columns, down = bounds->height / self->rows;
  gdouble width  = self->fill * (self->has_circles ? fmin (across, down) : across);
  gdouble height = self->has_circles ? width : self->fill * down;

  return (TesseraShape){ self->has_circles ? TESSERA_SHAPE_ELLIPSE : TESSERA_SHAPE_RECT,
                         bounds->left + bounds->width * column / self->columns
                             + (across - width) / 2,
                         bounds->top + bounds->height * row / self->rows + (down - height) / 2,
                         width, height };
}

typedef struct
{
  TesseraLabelWriter  writer;
  const TesseraShape *shape;
  gint                left, right; /* what the shape leaves of the present row */
} Builder;

static void
begin_row (Builder *self, gint y)
{
  tessera_label_writer_begin_row (&self->writer);
  self->left  = self->writer.area.x;
  self->right = self->writer.area.x + self->writer.area.width;
  tessera_shape_clip_row (self->shape, y, &self->left, &self->right);
}

static void
add_run (Builder *self, gint left, gint right, guint32 label)
{
  tessera_label_writer_add (&self->writer, left - self->writer.area.x, right - self->writer.area.x,
                            label);
  self->left = left < right ? right : self->left;
}

void
tessera_regions_from_rows (TesseraRegions      *self,
                           const TesseraRect   *area,
                           const TesseraShape  *shape,
                           GPtrArray           *names,
                           TesseraRegionRowFunc read,
                           gpointer             data)
{
  Builder             builder = { tessera_label_writer_new (area), shape };
  g_autofree guint32 *row     = g_new (guint32, area->width);

  for (gint y = area->y; y < area->y + area->height; y++)
    {
      begin_row (&builder, y);
      read (y, row, data);
      tessera_label_writer_add_pixels (&builder.writer, row, builder.left - area->x,
                                       builder.right - area->x);
    }
  *self = (TesseraRegions){ tessera_label_writer_finish (&builder.writer, names->len), names };
}

/* After Z come AA, AB and so on, as on a plate of 1536 wells. */
static gchar *
name_cell (gint row, gint column)
{
  GString *name = g_string_new (NULL);

  for (row++; row > 0; row = (row - 1) / 26)
    g_string_prepend_c (name, (gchar) ('A' + (row - 1) % 26));
  g_string_append_printf (name, "%d", column + 1);
  return g_string_free (name, FALSE);
}

static void
add_cells (Builder *self, const TesseraGrid *grid, gint y)
{
  gint row = (gint) CLAMP ((y + 0.5 - self->shape->top) * grid->rows / self->shape->height, 0,
                           grid->rows - 1);

  for (gint column = 0; column < grid->columns; column++)
    {
      TesseraShape cell = tessera_grid_get_cell (grid, self->shape, row, column);
      gint         left = self->left, right = self->right;

      /* Rounding must not leave a gap between cells that touch. */
      if (! grid->has_circles && grid->fill == 1)
        cell = (TesseraShape){ cell.kind, left, y,
                               self->shape->left + self->shape->width * (column + 1) / grid->columns
                                   - left,
                               1 };
      tessera_shape_clip_row (&cell, y, &left, &right);
      add_run (self, left, right, row * grid->columns + column + 1);
    }
}

void
tessera_regions_from_shape (TesseraRegions     *self,
                            const TesseraRect  *area,
                            const TesseraShape *shape,
                            const TesseraGrid  *grid,
                            const gchar        *name)
{
  Builder    builder = { tessera_label_writer_new (area), shape };
  GPtrArray *names   = g_ptr_array_new_with_free_func (g_free);

  for (gint i = 0; i < grid->rows * grid->columns; i++)
    g_ptr_array_add (names, name_cell (i / grid->columns, i % grid->columns));
  if (grid->rows == 0)
    g_ptr_array_add (names, g_strdup (name));
  for (gint y = area->y; y < area->y + area->height; y++)
    {
      begin_row (&builder, y);
      if (grid->rows > 0)
        add_cells (&builder, grid, y);
      else
        add_run (&builder, builder.left, builder.right, 1);
    }
  *self = (TesseraRegions){ tessera_label_writer_finish (&builder.writer, names->len), names };
}

TesseraRegions
tessera_regions_copy (const TesseraRegions *self)
{
  return (TesseraRegions){ tessera_labels_copy (&self->pixels),
                           self->names ? g_ptr_array_ref (self->names) : NULL };
}

void
tessera_regions_clear (TesseraRegions *self)
{
  tessera_labels_clear (&self->pixels);
  g_clear_pointer (&self->names, g_ptr_array_unref);
}

guint
tessera_regions_count_rows (const TesseraRegions *self)
{
  return self->names ? self->names->len : 1;
}

const gchar *
tessera_regions_get_name (const TesseraRegions *self, guint row)
{
  return self->names ? self->names->pdata[row] : "";
}

static void
read_mask (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraRegionMask *self = surface->data;
  TesseraSurface     own   = tessera_labels_as_mask (&self->regions->pixels, surface->format.depth);
  gsize              bytes = rect->width * tessera_format_bytes (surface->format);
  g_autofree guint8 *selected = self->selection ? g_malloc (bytes * rect->height) : NULL;

  own.read (&own, rect, pixels, stride);
  if (! selected)
    return;
  self->selection->read (self->selection, rect, selected, bytes);
  for (gint y = 0; y < rect->height; y++)
    for (gsize x = 0; x < (gsize) rect->width; x++)
      if (tessera_get_fraction (selected + y * bytes, surface->format.depth, x) < 0.5)
        tessera_set_sample (pixels + y * stride, surface->format.depth, x, 0);
}

TesseraSource
tessera_regions_narrow (const TesseraRegions *self,
                        const TesseraSource  *source,
                        TesseraRegionMask    *mask)
{
  TesseraSource narrowed = *source;

  *mask = (TesseraRegionMask){
    { source->area, { tessera_source_depth (source), 1 }, read_mask, NULL, mask },
    self,
    source->selection
  };
  if (self->names)
    narrowed.selection = &mask->surface;
  return narrowed;
}
