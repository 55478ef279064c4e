#include "batch/requests.h"

/* A picture's message has an error, the size and format, the encoding, the profile,
 * the scale, the resolution, the notices and the corrections.  The pixels follow it.
 */
#define PICTURE "(ms(iiii)(iis)ay(iddmsmsb)(idd)a(ss)(msms))"

GVariant *
tessera_link_pack_colors (const GArray *colors)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE ("(dddd)"), colors->data, colors->len,
                                    sizeof (TesseraColor));
}

void
tessera_link_append_colors (GVariant *packed, GArray *colors)
{
  gsize         n;
  gconstpointer all = g_variant_get_fixed_array (packed, &n, sizeof (TesseraColor));

  g_array_append_vals (colors, all, n);
}

gboolean
tessera_link_send_picture (TesseraLink *link, const TesseraRaster *picture, const GError *problem)
{
  const TesseraBitmap   *plane    = problem ? &(TesseraBitmap){ 0 } : picture->plane;
  const TesseraSurface  *surface  = &plane->surface;
  const TesseraEncoding *encoding = &picture->encoding;
  const TesseraScale    *scale    = &picture->scale;
  g_autofree gchar      *why      = problem ? g_utf8_make_valid (problem->message, -1) : NULL;
  g_autoptr (GBytes)     profile
      = picture->profile ? g_bytes_ref (picture->profile) : g_bytes_new (NULL, 0);
  g_auto (GVariantBuilder) notices = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ss)"));

  for (guint i = 0; i < picture->notices.length; i++)
    g_variant_builder_add (&notices, "(ss)", picture->notices.all[i].text.shown,
                           picture->notices.all[i].text.english);
  return tessera_link_send (
             link,
             g_variant_new (
                 "(ms(iiii)(iis)@ay(iddmsmsb)(idd)a(ss)(msms))", why, surface->bounds.width,
                 surface->bounds.height, surface->format.depth, surface->format.channels,
                 encoding->seen, encoding->stored, problem ? "" : encoding->stored_type,
                 g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, profile, TRUE), scale->origin,
                 scale->x, scale->y, scale->reason.shown, scale->reason.english, scale->is_lost,
                 picture->resolution.origin, picture->resolution.x, picture->resolution.y, &notices,
                 picture->edits.options, picture->edits.problem))
         && (problem
             || tessera_link_write (link, plane->pixels, plane->stride * surface->bounds.height));
}

static TesseraSentence
intern (TesseraSentence text)
{
  return (TesseraSentence){ g_intern_string (text.shown), g_intern_string (text.english) };
}

gboolean
tessera_link_receive_picture (TesseraLink *link, TesseraRaster *picture, GError **problem)
{
  g_autoptr (GVariant)     message = tessera_link_receive (link, PICTURE);
  g_autoptr (GVariant)     profile = NULL;
  g_autoptr (GVariantIter) notices = NULL;
  TesseraSentence          text;
  TesseraScale            *scale = &picture->scale;
  const gchar             *why, *stored_type;
  gint                     width, height, seen, stored;
  TesseraFormat            format;

  if (! message)
    return FALSE;
  g_variant_get (message, "(m&s(iiii)(ii&s)@ay(iddm&sm&sb)(idd)a(ss)(msms))", &why, &width, &height,
                 &format.depth, &format.channels, &seen, &stored, &stored_type, &profile,
                 &scale->origin, &scale->x, &scale->y, &text.shown, &text.english, &scale->is_lost,
                 &picture->resolution.origin, &picture->resolution.x, &picture->resolution.y,
                 &notices, &picture->edits.options, &picture->edits.problem);
  scale->reason = intern (text);
  if (why)
    return ! tessera_fail (problem, "%s", why);

  picture->profile  = g_variant_get_size (profile) ? g_variant_get_data_as_bytes (profile) : NULL;
  picture->encoding = tessera_encoding_new (format, picture->profile);
  picture->encoding.seen        = seen;
  picture->encoding.stored      = stored;
  picture->encoding.stored_type = g_intern_string (stored_type);
  while (g_variant_iter_next (notices, "(&s&s)", &text.shown, &text.english))
    tessera_notices_put (&picture->notices, (TesseraNotice){ intern (text) });
  return tessera_raster_allocate (picture, width, height, format, problem)
         && tessera_link_read (link, picture->plane->pixels, picture->plane->stride * height);
}
