#include "gimp/layers.h"

#include "files/migrations.h"
#include "gimp/parasites.h"

/* It holds the tattoo of the layer that was measured. */
#define PARASITE "tessera-source"

static void
add_leaves (GArray *leaves, TesseraHandle image, TesseraHandle group)
{
  g_autoptr (GArray) layers = tessera_image_list_layers (image, group);

  for (guint i = 0; i < layers->len; i++)
    {
      TesseraHandle layer = g_array_index (layers, TesseraHandle, i);

      if (gimp_item_is_group (layer))
        add_leaves (leaves, image, layer);
      else
        g_array_append_val (leaves, layer);
    }
}

GArray *
tessera_image_list_leaves (TesseraHandle image)
{
  GArray *leaves = g_array_new (FALSE, FALSE, sizeof (TesseraHandle));

  add_leaves (leaves, image, TESSERA_NONE);
  return leaves;
}

TesseraHandle
tessera_image_get_lowest_layer (TesseraHandle image)
{
  g_autoptr (GArray) layers = tessera_image_list_leaves (image);

  return layers->len ? g_array_index (layers, TesseraHandle, layers->len - 1) : TESSERA_NONE;
}

void
tessera_layer_note_measured (TesseraHandle result, TesseraHandle source)
{
  g_autofree gchar *tattoo = g_strdup_printf ("%u", (guint) gimp_item_get_tattoo (source));

  tessera_item_set_text (result, PARASITE, GIMP_PARASITE_PERSISTENT, tattoo);
}

TesseraHandle
tessera_layer_find_measured (TesseraHandle image, TesseraHandle drawable)
{
  g_autofree gchar *tattoo = tessera_item_get_text (drawable, PARASITE);
  TesseraHandle     source
      = tattoo ? gimp_image_get_layer_by_tattoo (image, (guint) g_ascii_strtoull (tattoo, NULL, 10))
               : TESSERA_NONE;

  return source != TESSERA_NONE ? source : drawable;
}

/* The lowest layer lies over no picture.  If it has a result's name, it is the picture of a result
 * that went to a new image.
 */
static gboolean
is_result (const GArray *leaves, guint i)
{
  TesseraHandle     layer  = g_array_index (leaves, TesseraHandle, i);
  g_autofree gchar *tattoo = tessera_item_get_text (layer, PARASITE),
                   *name   = gimp_item_get_name (layer);

  return tattoo || (i + 1 < leaves->len && tessera_is_name_of_earlier_result (name));
}

/* The visible results, or none if nothing else is visible. */
static GArray *
list_results (TesseraHandle image)
{
  g_autoptr (GArray) leaves  = tessera_image_list_leaves (image);
  GArray            *results = g_array_new (FALSE, FALSE, sizeof (TesseraHandle));
  gboolean           others  = FALSE;

  for (guint i = 0; i < leaves->len; i++)
    {
      TesseraHandle layer = g_array_index (leaves, TesseraHandle, i);

      if (gimp_item_get_visible (layer) && is_result (leaves, i))
        g_array_append_val (results, layer);
      else
        others |= gimp_item_get_visible (layer);
    }
  return others ? results : g_array_set_size (results, 0);
}

gboolean
tessera_image_shows_only (TesseraHandle image, TesseraHandle layer)
{
  g_autoptr (GArray) leaves = tessera_image_list_leaves (image);

  for (guint i = 0; i < leaves->len; i++)
    {
      TesseraHandle other = g_array_index (leaves, TesseraHandle, i);

      if (! is_result (leaves, i) && gimp_item_get_visible (other) != (other == layer))
        return FALSE;
    }
  return TRUE;
}

TesseraHandle
tessera_layer_new_without_results (TesseraHandle image)
{
  g_autoptr (GArray) results = list_results (image);
  g_autoptr (GArray) twins   = NULL;
  TesseraHandle      duplicate, seen;

  if (results->len == 0)
    return gimp_layer_new_from_visible (image, image, "visible");
  /* A duplicate shares its tiles with the image, and so costs little. */
  duplicate = gimp_image_duplicate (image);
  twins     = list_results (duplicate);
  for (guint i = 0; i < twins->len; i++)
    gimp_item_set_visible (g_array_index (twins, TesseraHandle, i), FALSE);
  seen = gimp_layer_new_from_visible (duplicate, image, "visible");
  gimp_image_delete (duplicate);
  return seen;
}

GeglRectangle
tessera_drawable_get_bounds (TesseraHandle drawable)
{
  GeglRectangle bounds
      = { 0, 0, gimp_drawable_get_width (drawable), gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &bounds.x, &bounds.y);
  return bounds;
}

gboolean
tessera_image_get_selection_bounds (TesseraHandle image, GeglRectangle *bounds)
{
  gboolean selected = FALSE;
  gint     left = 0, top = 0, right = 0, bottom = 0;

  gimp_selection_bounds (image, &selected, &left, &top, &right, &bottom);
  *bounds = (GeglRectangle){ left, top, right - left, bottom - top };
  return selected;
}
