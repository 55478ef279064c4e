#include "gimp/stored-scale.h"

#include <math.h>
#include <string.h>

#include "gimp/parasites.h"
#include "params/settings.h"

#define PARASITE "tessera-scale"
#define PARASITE_FLAGS (GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE)
/* Each point of a path has a handle before it and one after it. */
#define NUMBERS_A_POINT 6

/* The parasite holds this as an options string. */
typedef struct
{
  gint     format;
  gint     width, height;
  gdouble  x, y;    /* 0 if the image was made from one whose scale was lost */
  gboolean doubted; /* it was carried over from a calibration that could not be checked */
} Record;

static const TesseraParam params[] = {
  { "format", TESSERA_PARAM_INT, offsetof (Record, format), "0", .max = 1 },
  { "image-width", TESSERA_PARAM_INT, offsetof (Record, width), "0", .max = G_MAXINT },
  { "image-height", TESSERA_PARAM_INT, offsetof (Record, height), "0", .max = G_MAXINT },
  { "pixels-per-cm-x", TESSERA_PARAM_DOUBLE, offsetof (Record, x), "0", .max = G_MAXDOUBLE },
  { "pixels-per-cm-y", TESSERA_PARAM_DOUBLE, offsetof (Record, y), "0", .max = G_MAXDOUBLE },
  { "doubted", TESSERA_PARAM_BOOLEAN, offsetof (Record, doubted), "false" },
  { NULL },
};

static const TesseraSchema schema = { params, sizeof (Record) };

gboolean
tessera_is_scale_marker (TesseraHandle path)
{
  g_autofree gchar *text = tessera_item_get_text (path, PARASITE);

  return text != NULL;
}

/* A marker may have been pasted from another image, so it holds its record too. */
static TesseraHandle
find_marker (TesseraHandle image, const gchar *record)
{
  g_autoptr (GArray) paths = tessera_image_list_paths (image);

  for (guint i = 0; i < paths->len; i++)
    {
      TesseraHandle     path = g_array_index (paths, TesseraHandle, i);
      g_autofree gchar *text = tessera_item_get_text (path, PARASITE);

      if (g_strcmp0 (text, record) == 0)
        return path;
    }
  return TESSERA_NONE;
}

/* The marker runs from what was the top right corner, by the top left, to the bottom left. */
static TesseraScale
follow_marker (TesseraHandle marker, const Record *record)
{
  TesseraCount        n_strokes = 0, n = 0;
  g_autofree gint    *strokes = gimp_path_get_strokes (marker, &n_strokes);
  g_autofree gdouble *numbers = NULL;
  gboolean            closed;
  gdouble             across[2], down[2], x, y;

  if (n_strokes == 1)
    gimp_path_stroke_get_points (marker, strokes[0], &n, &numbers, &closed);
  if (n != 3 * NUMBERS_A_POINT)
    return (TesseraScale){ TESSERA_SCALE_NONE };
  for (gint c = 0; c < 2; c++)
    {
      across[c] = numbers[2 + c] - numbers[NUMBERS_A_POINT + 2 + c];
      down[c]   = numbers[2 * NUMBERS_A_POINT + 2 + c] - numbers[NUMBERS_A_POINT + 2 + c];
    }
  x = record->x * (hypot (across[0], across[1]) / record->width);
  y = record->y * (hypot (down[0], down[1]) / record->height);
  if (fabs (across[1]) + fabs (down[0]) < 0.01)
    return tessera_scale_new (TESSERA_SCALE_IMAGE, x, y, 1);
  if (fabs (across[0]) + fabs (down[1]) < 0.01)
    return tessera_scale_new (TESSERA_SCALE_IMAGE, y, x, 1);
  /* At any other angle, only square pixels keep a size. */
  if (fabs (x / y - 1) < 1e-4
      && fabs (across[0] * down[0] + across[1] * down[1])
             < 1e-4 * hypot (across[0], across[1]) * hypot (down[0], down[1]))
    return tessera_scale_new (TESSERA_SCALE_IMAGE, x, y, 1);
  return (TesseraScale){ TESSERA_SCALE_NONE };
}

gboolean
tessera_image_read_stored_scale (TesseraHandle image, TesseraHandle layer, TesseraScale *scale)
{
  g_autofree gchar           *text     = tessera_image_get_text (image, PARASITE);
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&schema);
  const Record               *record   = settings;
  TesseraHandle               marker;

  if (! text)
    return FALSE;
  *scale = (TesseraScale){ TESSERA_SCALE_NONE };
  marker = find_marker (image, text);
  if (! tessera_settings_parse (settings, text, NULL))
    g_debug ("the stored scale is of a later format");
  else if (marker != TESSERA_NONE)
    *scale = follow_marker (marker, record);
  else if (record->width == gimp_image_get_width (image)
           && record->height == gimp_image_get_height (image))
    *scale = tessera_scale_new (TESSERA_SCALE_IMAGE, record->x, record->y, 1);

  if (record->doubted)
    *scale = tessera_scale_refused (N_ (
        "The scale comes from a calibration that may no longer be valid. Use Set Scale again, or give pixel-size."));
  else if (record->format && record->x == 0)
    *scale = tessera_scale_refused (N_ (
        "This image was made from one whose scale was not known for sure. Use Set Scale again, or give pixel-size."));
  else if (scale->origin != TESSERA_SCALE_NONE && layer != TESSERA_NONE
           && tessera_layer_was_scaled (layer, text, scale->x * scale->y / (record->x * record->y)))
    *scale = tessera_scale_refused (N_ (
        "This layer may have been scaled apart from the rest of the image since Set Scale. Use Set Scale again, or give pixel-size."));
  else if (scale->origin == TESSERA_SCALE_NONE)
    *scale = tessera_scale_refused (N_ (
        "The image has changed since Set Scale, and the path that records such changes was deleted or edited. Use Set Scale again, or give pixel-size."));
  scale->is_lost = scale->origin == TESSERA_SCALE_NONE;
  return TRUE;
}

void
tessera_image_remove_stored_scale (TesseraHandle image)
{
  g_autofree gchar *text   = tessera_image_get_text (image, PARASITE);
  TesseraHandle     marker = text ? find_marker (image, text) : TESSERA_NONE;

  if (marker != TESSERA_NONE)
    gimp_image_remove_path (image, marker);
  if (text)
    gimp_image_detach_parasite (image, PARASITE);
}

void
tessera_layer_disown_scale (TesseraHandle layer)
{
  g_autofree gchar *text = tessera_image_get_text (gimp_item_get_image (layer), PARASITE);

  tessera_layer_note_other_scale (layer, text ? text : TESSERA_STAMP_OF_FILE);
}

static void
add_marker (TesseraHandle image, const Record *record, const gchar *text)
{
  gdouble            w = record->width, h = record->height;
  const gdouble      numbers[] = { w, 0, w, 0, w, 0, 0, 0, 0, 0, 0, 0, 0, h, 0, h, 0, h };
  g_autoptr (GArray) paths     = tessera_image_list_paths (image);
  TesseraHandle      active    = tessera_image_get_active_path (image);
  TesseraHandle      marker    = gimp_path_new (image, _ ("Tessera's scale"));

  gimp_path_stroke_new_from_points (marker, GIMP_PATH_STROKE_TYPE_BEZIER, G_N_ELEMENTS (numbers),
                                    numbers, FALSE);
  tessera_item_set_text (marker, PARASITE, PARASITE_FLAGS, text);
  gimp_item_set_visible (marker, FALSE);
  gimp_item_set_lock_content (marker, TRUE);
  gimp_image_insert_path (image, marker, TESSERA_NONE, (gint) paths->len);
  tessera_image_set_active_path (image, active);
}

void
tessera_image_store_scale (TesseraHandle image, const TesseraScale *scale)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&schema);
  g_autofree gchar           *text     = NULL;

  *(Record *) settings = (Record){ 1, gimp_image_get_width (image), gimp_image_get_height (image),
                                   scale->x, scale->y };
  text                 = tessera_settings_to_options (settings);
  tessera_image_remove_stored_scale (image);
  tessera_image_set_text (image, PARASITE, PARASITE_FLAGS, text);
  add_marker (image, settings, text);
  tessera_layers_note_sizes (image, text);
}
