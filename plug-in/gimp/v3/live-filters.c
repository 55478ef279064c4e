/* Drawables with live filters, which GIMP hands to a plug-in unfiltered. */
#include "gimp/layers.h"

guint
tessera_drawable_count_live_filters (TesseraHandle drawable, gboolean visible)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (drawable);
  guint                           n       = 0;

  for (gint i = 0; filters && filters[i]; i++)
    n += gimp_drawable_filter_get_visible (filters[i]) == visible;
  return n;
}

void
tessera_drawable_merge_live_filters (TesseraHandle drawable)
{
  gimp_drawable_merge_filters (drawable);
}

/* The drawable that stands at the same place in a duplicate of its image.
 * Tattoos would not find it, since a duplicate gets new ones.
 */
static TesseraHandle
find_twin (GimpImage *duplicate, TesseraHandle item)
{
  GimpItem             *parent = gimp_item_get_parent (item);
  g_autofree GimpItem **level  = NULL;

  if (gimp_item_is_layer_mask (item))
    return gimp_layer_get_mask (find_twin (duplicate, gimp_layer_from_mask (item)));
  if (parent)
    level = gimp_item_get_children (find_twin (duplicate, parent));
  else if (gimp_item_is_layer (item))
    level = (GimpItem **) gimp_image_get_layers (duplicate);
  else
    level = (GimpItem **) gimp_image_get_channels (duplicate);
  return level[gimp_image_get_item_position (gimp_item_get_image (item), item)];
}

/* A duplicate shares its tiles with the image, and so costs little. */
static TesseraHandle
copy_with_image (TesseraHandle drawable)
{
  GimpImage    *image = gimp_image_duplicate (gimp_item_get_image (drawable));
  TesseraHandle copy  = find_twin (image, drawable);

  gimp_image_undo_disable (image);
  for (GimpItem *item = copy; item; item = gimp_item_get_parent (item))
    {
      gimp_item_set_lock_content (item, FALSE);
      gimp_item_set_lock_position (item, FALSE);
      gimp_item_set_visible (item, TRUE);
    }
  /* A filter may have made an opaque layer transparent. */
  if (gimp_item_is_layer (copy) && ! gimp_item_is_group (copy))
    gimp_layer_add_alpha (copy);
  return copy;
}

/* Makes the layer all that its image shows, with nothing but its filters applied. */
static void
show_alone (GimpImage *image, TesseraHandle layer)
{
  g_autofree GimpLayer   **layers   = NULL;
  g_autofree GimpChannel **channels = gimp_image_get_channels (image);

  gimp_image_reorder_item (image, layer, NULL, 0);
  layers = gimp_image_get_layers (image);
  for (gint i = 1; layers[i]; i++)
    gimp_item_set_visible (GIMP_ITEM (layers[i]), FALSE);
  for (gint i = 0; channels[i]; i++)
    gimp_item_set_visible (GIMP_ITEM (channels[i]), FALSE);
  if (gimp_layer_get_mask (layer))
    gimp_layer_remove_mask (layer, GIMP_MASK_DISCARD);
  gimp_layer_set_mode (layer, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_opacity (layer, 100);
}

/* Takes a layer as it is displayed, on a canvas with room on every side.  The
 * result has the size that its filters give it, and lies over all that they draw.
 */
static TesseraHandle
copy_as_displayed (TesseraHandle layer, gint width, gint height)
{
  GeglRectangle own   = tessera_drawable_get_bounds (layer), drawn;
  GeglRectangle room  = { own.x - (width - own.width), own.y - (height - own.height),
                          2 * width - own.width, 2 * height - own.height };
  TesseraHandle copy  = copy_with_image (layer);
  GimpImage    *image = gimp_item_get_image (copy);
  gint          left = own.x - room.x, top = own.y - room.y;

  show_alone (image, copy);
  gimp_image_resize (image, room.width, room.height, -room.x, -room.y);
  copy = gimp_layer_new_from_visible (image, image, "filtered");
  gimp_image_insert_layer (image, copy, NULL, 0);

  gimp_context_push ();
  gimp_context_set_defaults ();
  gimp_image_select_item (image, GIMP_CHANNEL_OP_REPLACE, copy);
  gimp_context_pop ();
  if (tessera_image_get_selection_bounds (image, &drawn))
    {
      left = MIN (left, drawn.x);
      top  = MIN (top, drawn.y);
    }
  gimp_layer_resize (copy, width, height, -left, -top);
  gimp_layer_set_offsets (copy, room.x + left, room.y + top);
  return copy;
}

TesseraHandle
tessera_drawable_copy_filtered (TesseraHandle drawable)
{
  TesseraHandle copy = copy_with_image (drawable);
  GeglRectangle own  = tessera_drawable_get_bounds (drawable), merged;

  if (gimp_item_is_group (copy))
    return gimp_group_layer_merge (copy);
  gimp_drawable_merge_filters (copy);
  merged = tessera_drawable_get_bounds (copy);
  if (merged.x != own.x || merged.y != own.y
      || (merged.width <= own.width && merged.height <= own.height))
    return copy;

  /* The layer has grown without moving.  GIMP 3.0 does that even when filters draw
   * above it or to its left, and loses those pixels.
   */
  gimp_image_delete (gimp_item_get_image (copy));
  return copy_as_displayed (drawable, MAX (merged.width, own.width),
                            MAX (merged.height, own.height));
}
