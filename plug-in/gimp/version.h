/* The code in this folder is written for GIMP 3.  This is all that it needs
 * to differ for 2.10, whose side of it is in v2/.
 */
#pragma once

#include <libgimp/gimp.h>

#include "ops/encoding.h"

#if GIMP_MAJOR_VERSION == 2
#include "gimp/v2/aliases.h"
#else
/* An image, a layer or a channel. */
typedef gpointer TesseraHandle;
#define TESSERA_NONE NULL
/* Of the elements of an array that GIMP gives. */
typedef gsize TesseraCount;
#endif

/* GIMP's palettes and gradients. */
extern const TesseraResources tessera_gimp_resources;

/* What the drawable's numbers mean, its image's profile included. */
TesseraEncoding tessera_drawable_get_encoding (TesseraHandle drawable, gboolean as_stored);

/* Counts those that are visible, or with FALSE those that are hidden. */
guint tessera_drawable_count_live_filters (TesseraHandle drawable, gboolean visible);
void  tessera_drawable_merge_live_filters (TesseraHandle drawable);
/* The drawable with its live filters applied, in a new image. */
TesseraHandle tessera_drawable_copy_filtered (TesseraHandle drawable);

/* An empty channel of the image's size, not yet in it. */
TesseraHandle tessera_channel_new (TesseraHandle image);
/* Makes that channel the selection, and leaves the same layers active. */
void tessera_image_select_and_drop (TesseraHandle image, TesseraHandle channel);

/* Neither is in the image yet.  The second is TESSERA_NONE if GIMP was started without fonts. */
TesseraHandle tessera_layer_group_new (TesseraHandle image);
TesseraHandle tessera_text_layer_new (TesseraHandle image, const gchar *text, gdouble pixels);
void          tessera_set_foreground (const TesseraColor *color);

/* Makes a layer or a channel the one that tools and filters work on. */
void tessera_image_activate (TesseraHandle image, TesseraHandle drawable);

/* Returns the TesseraHandle of each layer in a group, or with TESSERA_NONE at the image's top. */
GArray *tessera_image_list_layers (TesseraHandle image, TesseraHandle group);
/* Whether GIMP draws its pixels from a path or from a linked file. */
gboolean tessera_layer_is_generated (TesseraHandle layer);
/* The bytes of a small picture of it, whose longer side is `side`.  `size` gets its width, its
 * height and its number of channels. */
GBytes *tessera_drawable_get_thumbnail (TesseraHandle drawable, gint side, gint size[3]);

/* Returns the TesseraHandle of each of the image's paths. */
GArray *tessera_image_list_paths (TesseraHandle image);
/* These take and give TESSERA_NONE too. */
TesseraHandle tessera_image_get_active_path (TesseraHandle image);
void          tessera_image_set_active_path (TesseraHandle image, TesseraHandle path);

/* The image, turned as its Exif data says; or TESSERA_NONE. */
TesseraHandle tessera_image_load (GFile *file, GError **error);
/* The file that the image came from, or else its title. */
gchar *tessera_image_get_source_name (TesseraHandle image);
/* Whether GIMP shows the image's sizes in millimetres. */
gboolean tessera_image_is_in_millimeters (TesseraHandle image);
