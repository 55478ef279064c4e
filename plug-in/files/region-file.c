#include "files/region-file.h"

#include <math.h>
#include <string.h>

#include "files/pictures/picture-file.h"

/* A number, or a colour that is not grey.  A colour's channels are packed into `number`. */
typedef struct
{
  gdouble  number;
  gboolean is_color;
} Value;

typedef struct
{
  const TesseraRaster  *raster;
  const TesseraSurface *surface;
  guint8               *row;
  GTree                *numbers; /* of the regions, by their Value */
} Reader;

static gint
in_order (gconstpointer one, gconstpointer other, gpointer unused)
{
  const Value *a = one, *b = other;

  return a->is_color != b->is_color ? a->is_color - b->is_color
                                    : (a->number > b->number) - (a->number < b->number);
}

/* What is transparent, or not a number, is 0. */
static Value
value_at (const Reader *self, gsize x)
{
  const TesseraEncoding *encoding = &self->raster->encoding;
  TesseraFormat          format   = self->surface->format;
  gsize                  first    = x * format.channels;
  gdouble                number   = tessera_get_fraction (self->row, format.depth, first)
                   * tessera_encoding_get_white (encoding);
  guint16 rgb[3];

  if (isnan (number)
      || (format.channels % 2 == 0
          && tessera_get_fraction (self->row, format.depth, first + format.channels - 1) < 0.5))
    return (Value){ 0 };
  for (gint c = 0; c < 3; c++)
    rgb[c] = (guint16) tessera_to_sample (
        CLAMP (
            tessera_get_fraction (self->row, format.depth, first + (format.channels < 3 ? 0 : c)),
            0, 1),
        16);
  if (encoding->numbers >= TESSERA_NUMBERS_PACKED_WHOLE)
    return (Value){ tessera_label_unpack (encoding->numbers, rgb) };
  if (rgb[0] != rgb[1] || rgb[0] != rgb[2])
    return (Value){ (gdouble) ((guint64) rgb[0] << 32 | (guint64) rgb[1] << 16 | rgb[2]), TRUE };
  return (Value){ tessera_encoding_get_white (encoding) > 1 ? round (number)
                                                            : tessera_number_as_typed (number) };
}

/* A value that is new gets the number 0 for now.  `numbers` may be NULL. */
static void
read_row (gint y, guint32 *numbers, gpointer data)
{
  const Reader *self   = data;
  gint          width  = self->surface->bounds.width;
  gsize         bytes  = tessera_format_bytes (self->surface->format);
  gpointer      number = NULL;

  self->surface->read (self->surface, &(TesseraRect){ 0, y, width, 1 }, self->row, bytes * width);
  for (gsize x = 0; x < (gsize) width; x++)
    {
      if (x == 0 || memcmp (self->row + x * bytes, self->row + (x - 1) * bytes, bytes) != 0)
        {
          Value value = value_at (self, x);

          number = NULL;
          if (value.number != 0 && ! g_tree_lookup_extended (self->numbers, &value, NULL, &number))
            g_tree_insert (self->numbers, g_memdup2 (&value, sizeof value), NULL);
        }
      if (numbers)
        numbers[x] = GPOINTER_TO_UINT (number);
    }
}

static gchar *
name_of (const Value *value)
{
  guint64      packed = value->is_color ? (guint64) value->number : 0;
  TesseraColor color  = { { 0, 0, 0, 1 } };

  for (gint c = 0; c < 3; c++)
    color.rgba[c] = (guint16) (packed >> (32 - 16 * c)) / 65535.0;
  return value->is_color ? tessera_color_to_text (&color) : tessera_number_to_text (value->number);
}

static gboolean
find_regions (const TesseraRaster *raster, TesseraRegions *regions, GError **error)
{
  const TesseraSurface *surface = tessera_raster_get_surface (raster);
  g_autofree guint8    *row
      = g_malloc (tessera_format_bytes (surface->format) * surface->bounds.width);
  g_autoptr (GTree) numbers = g_tree_new_full (in_order, NULL, g_free, NULL);
  Reader            reader  = { raster, surface, row, numbers };
  GPtrArray        *names;

  for (gint y = 0; y < surface->bounds.height && g_tree_nnodes (numbers) <= TESSERA_MOST_REGIONS;
       y++)
    read_row (y, NULL, &reader);
  if (raster->stream && raster->stream->error)
    return tessera_fail (error, "%s", raster->stream->error->message);
  if (g_tree_nnodes (numbers) == 0)
    return tessera_fail (error, _ ("All its pixels are 0, so it has no region."));
  if (g_tree_nnodes (numbers) > TESSERA_MOST_REGIONS)
    return tessera_fail (error, _ ("It has more than %d different values."), TESSERA_MOST_REGIONS);
  names = g_ptr_array_new_with_free_func (g_free);
  for (GTreeNode *node = g_tree_node_first (numbers); node; node = g_tree_node_next (node))
    {
      g_ptr_array_add (names, name_of (g_tree_node_key (node)));
      g_tree_insert (numbers, g_memdup2 (g_tree_node_key (node), sizeof (Value)),
                     GUINT_TO_POINTER (names->len));
    }
  tessera_regions_from_rows (regions, &surface->bounds, &(TesseraShape){ TESSERA_SHAPE_NONE },
                             names, read_row, &reader);
  return TRUE;
}

gboolean
tessera_job_plan_region_file (TesseraJob *job, const gchar *path, GError **error)
{
  g_auto (TesseraContents) contents = { 0 };
  g_auto (TesseraRaster)   raster   = { 0 };
  g_autoptr (GError)       problem  = NULL;
  g_autofree gchar        *name     = g_filename_display_name (path);

  if (! *path)
    return TRUE;
  if (tessera_contents_read (&contents, path, &problem)
      && (contents.type == TESSERA_FILE_OTHER || contents.type == TESSERA_FILE_JPEG))
    tessera_fail (&problem, _ ("It must be a PNG or TIFF file, which keep each value exactly."));
  if (! problem
      && tessera_picture_read (path, contents.type, &g_array_index (contents.pages, TesseraPage, 0),
                               &(TesseraReadOptions){ .reading.labels = TRUE }, &raster, &problem))
    find_regions (&raster, &job->plan.regions.map, &problem);
  return ! problem
         || tessera_refuse (error, _ ("The region-file '%s' cannot be used. %s"), name,
                            problem->message);
}
