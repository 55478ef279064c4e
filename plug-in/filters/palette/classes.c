#include "filters/palette/classes.h"

#include <string.h>

#include "files/palette-file.h"
#include "kernels/match/match.h"

/* An entry is a colour, which may follow a name and "=".  The name is in quotes if need be.  Commas
 * and spaces inside brackets belong to the colour.
 */
#define PLAIN_NAME "[^\\s,=\"()#]+"
#define ENTRY \
  "(?:(?|\"((?:[^\"]|\"\")*)\"|(" PLAIN_NAME "))\\s*=\\s*)?([^\\s,(]*\\([^)]*\\)[^\\s,]*|[^\\s,]+)"

static gboolean
parse_list (const gchar *list, GArray *colors, GPtrArray *names, GError **error)
{
  g_autoptr (GRegex)     entry = g_regex_new (ENTRY, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (entry, list, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_auto (GStrv) parts = g_match_info_fetch_all (match);
      GString       *name;
      TesseraColor   color;

      if (! tessera_color_parse (parts[2], &color))
        return tessera_refuse (
            error,
            strchr (list, '=') ? _ (
                "'%s' is not an opaque CSS color. Put a name that has spaces in double quotes.")
                               : _ ("'%s' is not an opaque CSS color."),
            parts[2]);
      name = g_string_new (parts[1]);
      g_string_replace (name, "\"\"", "\"", 0);
      g_array_append_val (colors, color);
      g_ptr_array_add (names, g_string_free (name, FALSE));
    }
  return TRUE;
}

/* GIMP calls an entry "Untitled", in the user's language, until it is given a name. */
static void
drop_placeholders (GPtrArray *names, guint first)
{
  gboolean all_alike = names->len > first + 1;

  for (guint i = first + 1; i < names->len; i++)
    all_alike = all_alike && strcmp (names->pdata[i], names->pdata[first]) == 0;
  for (guint i = first; i < names->len; i++)
    if (all_alike
        || g_strv_contains (TESSERA_LIST ("Untitled", "Unbenannt", "Sans titre"), names->pdata[i]))
      *(gchar *) names->pdata[i] = '\0';
}

static gboolean
append_palette (const gchar            *palette,
                const TesseraResources *resources,
                GArray                 *colors,
                GPtrArray              *names,
                GError                **error)
{
  guint before = colors->len;

  if (tessera_is_palette_file (palette))
    {
      if (! tessera_palette_file_read (palette, colors, names, error))
        return FALSE;
    }
  else if (! resources || ! resources->append_palette (palette, colors, names))
    return tessera_refuse (error, _ ("There is no palette named '%s'."), palette);
  drop_placeholders (names, before);
  return colors->len > 0 || tessera_refuse (error, _ ("The palette '%s' has no colors."), palette);
}

static void
group_by_name (TesseraClasses *self, const GPtrArray *names)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < names->len; i++)
    {
      gchar   *name = g_strstrip (names->pdata[i]);
      gpointer found;
      guint    class_index = *name && g_hash_table_lookup_extended (known, name, NULL, &found)
                                 ? GPOINTER_TO_UINT (found)
                                 : self->names->len;

      g_array_append_val (self->class_of, class_index);
      if (class_index < self->names->len)
        continue;
      g_hash_table_insert (known, name, GUINT_TO_POINTER (class_index));
      g_array_append_val (self->firsts, i);
      g_ptr_array_add (self->names, g_strdup (name));
    }
}

TesseraClasses *
tessera_classes_new (const gchar            *list,
                     const gchar            *palette,
                     const TesseraResources *resources,
                     GError                **error)
{
  g_autoptr (TesseraClasses) self  = g_new (TesseraClasses, 1);
  g_autoptr (GPtrArray)      names = g_ptr_array_new_with_free_func (g_free);

  *self = (TesseraClasses){ g_array_new (FALSE, FALSE, sizeof (TesseraColor)),
                            g_array_new (FALSE, FALSE, sizeof (guint)),
                            g_array_new (FALSE, FALSE, sizeof (guint)),
                            g_ptr_array_new_with_free_func (g_free) };
  if (! parse_list (list, self->colors, names, error)
      || (*palette && ! append_palette (palette, resources, self->colors, names, error)))
    return NULL;
  if (self->colors->len > MOST_CLASSES)
    {
      tessera_refuse (error, _ ("There are %u colors, and at most %d can be counted at once."),
                      self->colors->len, MOST_CLASSES);
      return NULL;
    }
  group_by_name (self, names);
  return g_steal_pointer (&self);
}

void
tessera_classes_free (TesseraClasses *self)
{
  g_array_unref (self->colors);
  g_array_unref (self->class_of);
  g_array_unref (self->firsts);
  g_ptr_array_unref (self->names);
  g_free (self);
}

const TesseraColor *
tessera_classes_get_color (const TesseraClasses *self, guint class_index)
{
  return &g_array_index (self->colors, TesseraColor,
                         g_array_index (self->firsts, guint, class_index));
}

gchar *
tessera_classes_to_list (const TesseraClasses *self)
{
  g_autoptr (GRegex) plain = g_regex_new ("^" PLAIN_NAME "\\z", G_REGEX_RAW, 0, NULL);
  GString           *list  = g_string_new (NULL);

  for (guint i = 0; i < self->colors->len; i++)
    {
      g_autoptr (GString) name
          = g_string_new (self->names->pdata[g_array_index (self->class_of, guint, i)]);
      g_autofree gchar *color
          = tessera_color_to_text (&g_array_index (self->colors, TesseraColor, i));
      const gchar *quote = name->len == 0 || g_regex_match (plain, name->str, 0, NULL) ? "" : "\"";

      g_string_replace (name, "\"", "\"\"", 0);
      g_string_append_printf (list, "%s%s%s%s%s%s", i ? " " : "", quote, name->str, quote,
                              name->len ? "=" : "", color);
    }
  return g_string_free (list, FALSE);
}
