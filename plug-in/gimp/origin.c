#include "gimp/origin.h"

#include <string.h>

#include "base/paths.h"
#include "gimp/parasites.h"

void
tessera_origin_init (TesseraOrigin *self, TesseraHandle image)
{
  g_autofree gchar   *name     = tessera_image_get_source_name (image);
  g_autofree gchar   *comment  = tessera_image_get_text (image, "gimp-comment");
  g_autoptr (GObject) metadata = (GObject *) gimp_image_get_metadata (image);

  *self = (TesseraOrigin){ g_path_is_absolute (name) ? g_steal_pointer (&name) : NULL,
                           .comment= g_strdup (comment ? comment : ""),
                           .tags= metadata ? gimp_metadata_serialize ((GimpMetadata *) metadata)
                   : g_strdup ("") };
  if (self->path && ! tessera_contents_read (&self->contents, self->path, NULL))
    tessera_contents_clear (&self->contents);
}

void
tessera_origin_clear (TesseraOrigin *self)
{
  tessera_contents_clear (&self->contents);
  g_free (self->path);
  g_free (self->comment);
  g_free (self->tags);
}

const TesseraPage *
tessera_origin_get_page (const TesseraOrigin *self)
{
  return self->contents.pages ? (const TesseraPage *) self->contents.pages->data : NULL;
}

gboolean
tessera_origin_has_tag (const TesseraOrigin *self, const gchar *name, const gchar *value)
{
  g_autofree gchar *pattern = g_strdup_printf ("name=\"Exif\\.Image\\.(%s)\">(%s)", name, value);

  return g_regex_match_simple (pattern, self->tags, G_REGEX_RAW, 0);
}

/* The text of a tag that holds numbers, from the first of them on.  It is empty if there is none.
 */
static const gchar *
find_numbers (const TesseraOrigin *self, const gchar *name)
{
  g_autofree gchar *start = g_strdup_printf ("name=\"Exif.Image.%s\">", name);
  const gchar      *found = strstr (self->tags, start);

  return found ? found + strlen (start) : "";
}

gdouble
tessera_origin_count_pixels (const TesseraOrigin *self)
{
  gdouble bytes = 0, bits = g_ascii_strtod (find_numbers (self, "BitsPerSample"), NULL);

  if (g_ascii_strtod (find_numbers (self, "Compression"), NULL) != 1 || bits == 0)
    return 0;
  for (gchar *at = (gchar *) find_numbers (self, "StripByteCounts"); g_ascii_isdigit (*at);
       at += *at == ' ')
    bytes += g_ascii_strtod (at, &at);
  return 8 * bytes / bits / MAX (g_ascii_strtod (find_numbers (self, "SamplesPerPixel"), NULL), 1);
}

TesseraLookup
tessera_image_get_lookup (TesseraHandle image)
{
  g_auto (TesseraOrigin) origin = { 0 };
  const TesseraPage     *page;
  TesseraDensity         density;
  gboolean               from_imagej, has_lut;

  tessera_origin_init (&origin, image);
  page        = tessera_origin_get_page (&origin);
  from_imagej = tessera_is_imagej_description (origin.comment);
  has_lut     = from_imagej || (page && page->has_lut);
  density     = tessera_imagej_get_density (from_imagej ? origin.comment : "");
  if ((page && page->is_rescaled) || density.gain != 0 || density.is_curved
      || tessera_origin_has_tag (&origin, "SampleFormat", "2"))
    return TESSERA_LOOKUP_UNKNOWN;
  if (has_lut && gimp_image_get_base_type (image) == GIMP_INDEXED)
    return TESSERA_LOOKUP_INDICES;
  if (! has_lut || ! tessera_origin_has_tag (&origin, "PhotometricInterpretation", "0"))
    return TESSERA_LOOKUP_NONE;
  /* Whether GIMP inverts deeper samples depends on its release. */
  return tessera_origin_has_tag (&origin, "BitsPerSample", "8")
                 && gimp_image_get_base_type (image) == GIMP_GRAY
             ? TESSERA_LOOKUP_INVERTED
             : TESSERA_LOOKUP_UNKNOWN;
}

gchar *
tessera_image_name_for_table (TesseraHandle image)
{
  g_autofree gchar *file = tessera_image_get_source_name (image);

  return tessera_path_to_text (file);
}
