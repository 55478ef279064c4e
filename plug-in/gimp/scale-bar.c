/* The procedure Add Scale Bar. */
#include "gimp/scale-bar.h"

#include "gimp/dialog/filter-dialog.h"
#include "gimp/layers.h"
#include "gimp/procedures.h"
#include "gimp/tiles.h"

#define AT(member) offsetof (TesseraBarSettings, member)
#define LARGEST_SIZE 4000

typedef struct
{
  gdouble length;
  gchar  *unit;
  gint    pixels;
} Returns;

/* clang-format off */
static const TesseraParam params[] = {
  { "length", TESSERA_PARAM_DOUBLE, AT (length), "auto", N_ ("_Length"),
    N_ ("The length of the bar. Auto is a round length near a fifth of the picture's width."), 0, 1e9,
    TESSERA_MAY_BE_AUTO, .decimals = 3, .is_scale = TRUE },
  { "unit", TESSERA_PARAM_CHOICE, AT (unit), "auto", N_ ("Unit"), N_ ("The unit of the length"),
    .choices = tessera_bar_units, .is_scale = TRUE },
  { "corner", TESSERA_PARAM_CHOICE, AT (corner), "bottom-right", N_ ("Corner"),
    N_ ("Where the bar is placed. Afterwards you can move its layer group."), .choices = tessera_bar_corners },
  { "style", TESSERA_PARAM_CHOICE, AT (style), "auto", N_ ("Style"),
    N_ ("How the bar is colored. The automatic choice adds a box only if the picture behind the bar is both light and dark."),
    .choices = tessera_bar_styles },
  { "color", TESSERA_PARAM_COLOR, AT (color), "#ffffff", N_ ("Color"), N_ ("The color of the bar and its text"),
    .when = "style=plain|box", .suggests = "style=plain" },
  { "text-size", TESSERA_PARAM_INT, AT (text_size), "auto", N_ ("Text size"),
    N_ ("The size in pixels. Auto suits the picture's size."), 0, LARGEST_SIZE, TESSERA_MAY_BE_AUTO },
  { "thickness", TESSERA_PARAM_INT, AT (thickness), "auto", N_ ("Thickness"),
    N_ ("The thickness of the bar, in pixels. Auto suits the size of the text."), 0, LARGEST_SIZE, TESSERA_MAY_BE_AUTO },
  TESSERA_PIXEL_SIZE_PARAM (AT (scale), NULL),
  TESSERA_PIXELS_PER_CM_PARAM (AT (scale)),
  { NULL },
};

static const TesseraParam returns[] = {
  { "length", TESSERA_PARAM_DOUBLE, offsetof (Returns, length), .blurb = N_ ("How long the bar is") },
  { "unit", TESSERA_PARAM_STRING, offsetof (Returns, unit), .blurb = N_ ("The unit of the length") },
  { "pixels", TESSERA_PARAM_INT, offsetof (Returns, pixels), .blurb = N_ ("The length in pixels") },
  { NULL },
};
/* clang-format on */

/* Each part is noted as a result, so that no count takes it for an object. */
static void
insert (const TesseraCall *call, TesseraHandle layer, gint x, gint y)
{
  TesseraHandle lowest = tessera_image_get_lowest_layer (call->image);

  if (lowest != TESSERA_NONE)
    tessera_layer_note_measured (
        layer, call->drawable != TESSERA_NONE && gimp_item_is_layer (call->drawable)
                       && ! gimp_item_is_group (call->drawable)
                   ? tessera_layer_find_measured (call->image, call->drawable)
                   : lowest);
  gimp_image_insert_layer (call->image, layer, call->layer, 0);
  gimp_layer_set_offsets (layer, x, y);
}

static TesseraHandle
layer_new (TesseraHandle image, const gchar *name, const TesseraRect *size)
{
  return gimp_layer_new (image, name, size->width, size->height,
                         gimp_image_get_base_type (image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE
                                                                       : GIMP_RGBA_IMAGE,
                         100, GIMP_LAYER_MODE_NORMAL);
}

static void
add_block (const TesseraCall  *call,
           const gchar        *name,
           const TesseraRect  *place,
           const TesseraColor *color)
{
  TesseraHandle layer = layer_new (call->image, name, place);

  insert (call, layer, place->x, place->y);
  tessera_set_foreground (color);
  gimp_drawable_fill (layer, GIMP_FILL_FOREGROUND);
}

/* GIMP has no text layers if it was started without fonts, as it often is for a script. */
static TesseraHandle
draw_text (TesseraHandle image, const TesseraBar *bar)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, bar->text_place.width,
                                                         bar->text_place.height);
  cairo_t         *cr      = cairo_create (surface);
  TesseraHandle    layer   = layer_new (image, bar->text, &bar->text_place);
  g_autoptr (GObject) buffer = NULL;

  cairo_translate (cr, -bar->text_place.x, -bar->text_place.y);
  tessera_bar_draw_text (bar, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  tessera_tiles_start_gegl ();
  buffer = (GObject *) gimp_drawable_get_buffer (layer);
  gegl_buffer_set (GEGL_BUFFER (buffer), NULL, 0, babl_format ("cairo-ARGB32"),
                   cairo_image_surface_get_data (surface),
                   cairo_image_surface_get_stride (surface));
  cairo_surface_destroy (surface);
  return layer;
}

static void
add_text (const TesseraCall *call, const TesseraBar *bar)
{
  const TesseraRect *place = &bar->text_place;
  TesseraHandle      layer;

  tessera_set_foreground (&bar->color);
  layer = tessera_text_layer_new (call->image, bar->text, bar->text_size);
  if (layer == TESSERA_NONE)
    layer = draw_text (call->image, bar);
  insert (call, layer, place->x + (place->width - gimp_drawable_get_width (layer)) / 2,
          place->y + (place->height - gimp_drawable_get_height (layer)) / 2);
}

static void
add_group (TesseraCall *call, const TesseraBar *bar)
{
  g_autofree gchar *name = g_strdup_printf (_ ("Scale bar: %s"), bar->text);

  gimp_context_push ();
  gimp_context_set_defaults ();
  call->layer = tessera_layer_group_new (call->image);
  gimp_item_set_name (call->layer, name);
  gimp_image_insert_layer (call->image, call->layer, TESSERA_NONE, 0);
  if (bar->has_box)
    add_block (call, _ ("Box"), &bar->box, &bar->box_color);
  add_block (call, _ ("Bar"), &bar->bar, &bar->color);
  add_text (call, bar);
  gimp_context_pop ();
  /* The next filter is then run on the picture, and not on the bar. */
  if (call->drawable != TESSERA_NONE && ! gimp_item_is_layer_mask (call->drawable))
    tessera_image_activate (call->image, call->drawable);
}

static gboolean
run (TesseraCall *call, GError **error)
{
  TesseraBar bar;

  if (gimp_image_get_base_type (call->image) == GIMP_INDEXED)
    return tessera_fail (
        error,
        _ ("An indexed image has no colors for a scale bar. Choose Image > Mode > RGB first, on a copy if you still want to measure it."));
  if (call->mode == GIMP_RUN_INTERACTIVE && ! tessera_bar_dialog_run (call))
    return tessera_fail_cancelled (error);
  if (! tessera_bar_lay_out (&bar, call->settings, call->image, error))
    return FALSE;
  gimp_image_undo_group_start (call->image);
  if (call->mode == GIMP_RUN_INTERACTIVE)
    tessera_scale_offers_accept (call->settings, call->image);
  add_group (call, &bar);
  gimp_image_undo_group_end (call->image);
  gimp_displays_flush ();
  call->results.returns              = tessera_returns_new (&tessera_scale_bar_procedure.returns);
  *(Returns *) call->results.returns = (Returns){ bar.length, g_strdup (bar.unit), bar.bar.width };
  return TRUE;
}

const TesseraProcedure tessera_scale_bar_procedure = {
  "scale-bar",
  N_ ("Add Scale _Bar..."),
  N_ ("Add a scale bar with its length to a micrograph, a scan or a map, as layers that you can edit"),
  run,
  { params, sizeof (TesseraBarSettings) },
  { returns, sizeof (Returns) },
  TRUE,
  TESSERA_GROUP_MEASURE,
  .gives_layer = TRUE
};
