/* Chooses a scale bar's length, size, place and colour. */
#include <math.h>

#include "gimp/image-scale.h"
#include "gimp/layers.h"
#include "gimp/scale-bar.h"

#define PART_OF_WIDTH 0.2
/* The text's size is this part of the side of a square as large as the image. */
#define PART_OF_SIDE (1 / 24.0)
#define LEAST_TEXT_SIZE 9
#define LINE_HEIGHT 1.3
#define DIGITS 6
/* The ground is judged in a thumbnail of this side. */
#define THUMBNAIL_SIDE 256
#define MOST_CLASHING 0.1

enum
{
  STYLE_AUTO,
  STYLE_PLAIN,
  STYLE_BOX
};

const TesseraChoice tessera_bar_units[]
    = { { "auto", N_ ("To suit the scale") }, TESSERA_LENGTH_CHOICES, { NULL } };

/* The first bit of an index stands for the left, and the second for the top. */
const TesseraChoice tessera_bar_corners[] = {
  { "bottom-right", N_ ("Bottom right") },
  { "bottom-left", N_ ("Bottom left") },
  { "top-right", N_ ("Top right") },
  { "top-left", N_ ("Top left") },
  { NULL },
};

const TesseraChoice tessera_bar_styles[] = {
  [STYLE_AUTO]  = { "auto", N_ ("Black or white, to suit the picture") },
  [STYLE_PLAIN] = { "plain", N_ ("In a color") },
  [STYLE_BOX]   = { "box", N_ ("In a color, on a box") },
  { NULL },
};

static gboolean
find_scale (const TesseraBarSettings *settings,
            TesseraHandle             image,
            TesseraScale             *scale,
            GError                  **error)
{
  /* The lowest layer is taken for the picture that the bar is for. */
  TesseraHandle lowest = tessera_image_get_lowest_layer (image);
  TesseraHandle picture
      = lowest != TESSERA_NONE ? tessera_layer_find_measured (image, lowest) : lowest;

  if (! tessera_scale_from_settings (&settings->scale, scale, error))
    return FALSE;
  if (scale->origin == TESSERA_SCALE_RESOLUTION)
    *scale = tessera_image_get_stated_resolution (image, NULL);
  else if (scale->origin == TESSERA_SCALE_NONE)
    *scale = tessera_image_get_scale (image, picture);
  return scale->origin != TESSERA_SCALE_NONE
         || tessera_fail (
             error, "%s",
             scale->reason.shown
                 ? scale->reason.shown
                 : _ (
                     "The picture has no scale, and a scale bar needs one. Give a pixel-size such as 0.5um, or use Set Scale."));
}

/* The nearest of 1, 2 and 5 times a power of ten, by their ratio. */
static gdouble
round_length (gdouble length)
{
  gdouble power = pow (10, floor (log10 (length))), digit = length / power;

  return power * (digit < sqrt (2) ? 1 : digit < sqrt (10) ? 2 : digit < sqrt (50) ? 5 : 10);
}

/* The largest metric unit of which there is at least one. */
static const gchar *
choose_unit (gdouble cm)
{
  const gchar *chosen = tessera_bar_units[1].name;

  for (const gchar *const *unit = TESSERA_LIST ("um", "mm", "cm", "m", "km"); *unit; unit++)
    chosen = cm >= 0.999 * tessera_length_unit_to_cm (*unit) ? *unit : chosen;
  return chosen;
}

/* A length that is given without a unit is in the one that Tessera would have chosen. */
static gboolean
choose_length (TesseraBar *self, const TesseraBarSettings *settings, gint width, GError **error)
{
  gdouble           fifth  = PART_OF_WIDTH * width / self->scale.x, cm, pixels;
  g_autofree gchar *number = NULL;

  self->unit   = settings->unit ? tessera_bar_units[settings->unit].name
                                : choose_unit (round_length (fifth));
  cm           = tessera_length_unit_to_cm (self->unit);
  self->length = settings->length > 0 ? settings->length
                                      : tessera_number_as_typed (round_length (fifth / cm));
  number       = tessera_number_show (self->length, DIGITS);
  pixels       = round (self->length * cm * self->scale.x);
  g_snprintf (self->text, sizeof self->text, "%s %s", number,
              tessera_length_unit_show (self->unit));
  if (pixels < 1 || pixels > width)
    return tessera_fail (error,
                         _ ("A bar of %s would be %.0f pixels long, and the picture is %d wide."),
                         self->text, pixels, width);
  self->bar.width = (gint) pixels;
  return TRUE;
}

static void
place_parts (TesseraBar *self, const TesseraBarSettings *settings, gint width, gint height)
{
  gint size = self->text_size
      = settings->text_size > 0
            ? settings->text_size
            : (gint) fmax (round (PART_OF_SIDE * sqrt ((gdouble) width * height)), LEAST_TEXT_SIZE);
  gint pad = TESSERA_DIVIDE_UP (size, 3), line = (gint) ceil (LINE_HEIGHT * size);
  /* No font is at hand here, so a character is taken as two thirds of the size. */
  gint inner = MAX (self->bar.width, (gint) g_utf8_strlen (self->text, -1) * size * 2 / 3), margin;

  self->bar.height = settings->thickness > 0 ? settings->thickness : MAX (size / 4, 2);
  self->box        = (TesseraRect){ 0, 0, inner + 2 * pad, line + self->bar.height + 2 * pad };
  margin           = MIN (size / 2, (width - self->box.width) / 2);
  self->box.x      = settings->corner & 1 ? margin : width - margin - self->box.width;
  self->box.y      = settings->corner & 2 ? size / 2 : height - size / 2 - self->box.height;
  self->text_place = (TesseraRect){ self->box.x + pad, self->box.y + pad / 2, inner, line };
  self->bar.x      = self->box.x + (self->box.width - self->bar.width) / 2;
  self->bar.y      = self->box.y + pad + line;
}

static gboolean
is_light (gdouble red, gdouble green, gdouble blue)
{
  return 0.299 * red + 0.587 * green + 0.114 * blue > 0.5;
}

/* The share of the pixels under the box that are light. */
static gdouble
judge_ground (const TesseraRect *box, TesseraHandle image)
{
  g_autoptr (GObject) owned = (GObject *) gimp_image_get_thumbnail (
      image, THUMBNAIL_SIDE, THUMBNAIL_SIDE, GIMP_PIXBUF_SMALL_CHECKS);
  const GdkPixbuf *small = (GdkPixbuf *) owned;
  TesseraRect all    = { 0, 0, gdk_pixbuf_get_width (small), gdk_pixbuf_get_height (small) }, part;
  gdouble     across = (gdouble) all.width / gimp_image_get_width (image),
          down       = (gdouble) all.height / gimp_image_get_height (image);
  gdouble light      = 0;

  part = tessera_rect_intersect (
      &all, &(TesseraRect){ (gint) (box->x * across), (gint) (box->y * down),
                            (gint) ceil (box->width * across), (gint) ceil (box->height * down) });
  for (gsize y = part.y; y < (gsize) part.y + part.height; y++)
    for (gsize x = part.x; x < (gsize) part.x + part.width; x++)
      {
        const guint8 *pixel = gdk_pixbuf_read_pixels (small) + y * gdk_pixbuf_get_rowstride (small)
                              + x * gdk_pixbuf_get_n_channels (small);

        light += is_light (pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0);
      }
  return light / MAX (part.width * part.height, 1);
}

/* On a ground that is both light and dark, neither black nor white can be read without a box. */
static void
choose_colors (TesseraBar *self, const TesseraBarSettings *settings, TesseraHandle image)
{
  gdouble light = settings->style == STYLE_AUTO ? judge_ground (&self->box, image) : 0;
  gdouble level = light < 0.5;

  self->color     = settings->style == STYLE_AUTO ? (TesseraColor){ { level, level, level, 1 } }
                                                  : settings->color;
  self->has_box   = settings->style == STYLE_BOX || MIN (light, 1 - light) > MOST_CLASHING;
  level           = ! is_light (self->color.rgba[0], self->color.rgba[1], self->color.rgba[2]);
  self->box_color = (TesseraColor){ { level, level, level, 1 } };
}

gboolean
tessera_bar_lay_out (TesseraBar               *self,
                     const TesseraBarSettings *settings,
                     TesseraHandle             image,
                     GError                  **error)
{
  gint width = gimp_image_get_width (image), height = gimp_image_get_height (image);

  if (! find_scale (settings, image, &self->scale, error)
      || ! choose_length (self, settings, width, error))
    return FALSE;
  place_parts (self, settings, width, height);
  choose_colors (self, settings, image);
  return TRUE;
}

void
tessera_bar_draw_text (const TesseraBar *self, cairo_t *cr)
{
  const TesseraRect   *place = &self->text_place;
  cairo_text_extents_t size;

  cairo_set_source_rgb (cr, self->color.rgba[0], self->color.rgba[1], self->color.rgba[2]);
  cairo_set_font_size (cr, self->text_size);
  cairo_text_extents (cr, self->text, &size);
  cairo_move_to (cr, place->x + (place->width - size.x_advance) / 2, place->y + self->text_size);
  cairo_show_text (cr, self->text);
}
