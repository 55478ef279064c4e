#include "files/palette-file.h"

#include <string.h>

#include "base/paths.h"
#include "files/text-file.h"

#define HEADER "GIMP Palette"

gboolean
tessera_is_palette_file (const gchar *name)
{
  /* GIMP names a palette after its file if that gives it no name. */
  return tessera_has_extension (name, " gpl ")
         && (g_file_test (name, G_FILE_TEST_EXISTS) || tessera_has_folder (name));
}

static gboolean
add_entry (const GRegex *entry, const gchar *line, GArray *colors, GPtrArray *names, GError **error)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_auto (GStrv)         parts
      = g_regex_match (entry, line, 0, &match) ? g_match_info_fetch_all (match) : NULL;
  TesseraColor color = { { 0, 0, 0, 1 } };

  for (gint c = 0; c < 3; c++)
    {
      guint64 level;

      if (! parts || ! g_ascii_string_to_unsigned (parts[1 + c], 10, 0, 255, &level, NULL))
        return tessera_refuse (
            error,
            _ ("An entry is three numbers from 0 to 255 with spaces between them, and then any name."));
      color.rgba[c] = (gdouble) level / 255;
    }
  g_array_append_val (colors, color);
  g_ptr_array_add (names, g_strdup (parts[4] ? parts[4] : ""));
  return TRUE;
}

gboolean
tessera_palette_file_read (const gchar *path, GArray *colors, GPtrArray *names, GError **error)
{
  g_auto (GStrv)     lines = tessera_text_file_read (path, error);
  g_autoptr (GRegex) entry = g_regex_new ("^(\\d+)\\s+(\\d+)\\s+(\\d+)(?:\\s+(.*))?$", 0, 0, NULL);
  gboolean           begun = FALSE;

  for (guint i = 0; lines && lines[i]; i++)
    {
      const gchar *line = lines[i];

      if (! *line || *line == '#'
          || (begun && g_regex_match_simple ("^(Name|Columns)\\s*:", line, G_REGEX_CASELESS, 0)))
        continue;
      if (begun
              ? ! add_entry (entry, line, colors, names, error)
              : g_ascii_strcasecmp (line, HEADER) != 0
                    && ! tessera_refuse (error, _ ("A palette begins with the line '%s'."), HEADER))
        return tessera_fail_at_line (path, i, error);
      begun = TRUE;
    }
  return lines != NULL;
}
