#include "files/region-file.h"

#include "files/pictures/picture-file.h"
#include "ops/label-map.h"
#include "ops/label-sets.h"

/* Of two indices into the values.  Numbers come before colours. */
static gint
in_order (gconstpointer one, gconstpointer other, gpointer values)
{
  const TesseraMapValue *a = (const TesseraMapValue *) values + *(const guint *) one,
                        *b = (const TesseraMapValue *) values + *(const guint *) other;

  return a->is_color != b->is_color ? a->is_color - b->is_color
                                    : (a->number > b->number) - (a->number < b->number);
}

static void
sort_and_name (TesseraRegions *regions, const GArray *values)
{
  g_autoptr (GArray)  order   = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint32 *numbers = g_new0 (guint32, values->len + 1);

  for (guint i = 0; i < values->len; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, in_order, values->data);
  regions->names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < order->len; i++)
    {
      guint index = g_array_index (order, guint, i);

      numbers[index + 1] = i + 1;
      g_ptr_array_add (regions->names,
                       tessera_map_value_to_text (&g_array_index (values, TesseraMapValue, index)));
    }
  tessera_labels_renumber (&regions->pixels, numbers, values->len);
}

static gboolean
find_regions (const TesseraRaster *raster, TesseraRegions *regions, GError **error)
{
  const TesseraSurface  *surface = tessera_raster_get_surface (raster);
  g_auto (TesseraLabels) all     = tessera_labels_fill (&surface->bounds);
  g_autoptr (GArray)     values  = tessera_label_map_read (surface, &raster->encoding, &all,
                                                           TESSERA_MOST_REGIONS, &regions->pixels);

  if (raster->stream && raster->stream->error)
    return tessera_fail (error, "%s", raster->stream->error->message);
  if (values->len == 0)
    return tessera_fail (error, _ ("All its pixels are 0, so it has no region."));
  if (values->len > TESSERA_MOST_REGIONS)
    return tessera_fail (error, _ ("It has more than %d different values."), TESSERA_MOST_REGIONS);
  sort_and_name (regions, values);
  return TRUE;
}

gboolean
tessera_job_plan_region_file (TesseraJob *job, const gchar *path, GError **error)
{
  g_auto (TesseraRaster) raster  = { 0 };
  g_autoptr (GError)     problem = NULL;
  g_autofree gchar      *name    = g_filename_display_name (path);

  if (! *path)
    return TRUE;
  if (tessera_picture_read_exact (path, &(TesseraReading){ .labels = TRUE }, &raster, &problem))
    find_regions (&raster, &job->plan.regions.map, &problem);
  return ! problem
         || tessera_refuse (error, _ ("The region-file '%s' cannot be used. %s"), name,
                            problem->message);
}
