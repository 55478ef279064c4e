/* What reading and writing with libpng share. */
#pragma once

#include <glib.h>
#include <png.h>

/* The text of a chunk that has been read, or NULL. */
static inline const gchar *
tessera_png_find_text (png_structp png, png_infop info, const gchar *key)
{
  png_textp texts;
  gint      n = png_get_text (png, info, &texts, NULL);

  for (gint i = 0; i < n; i++)
    if (g_str_equal (texts[i].key, key))
      return texts[i].text;
  return NULL;
}
