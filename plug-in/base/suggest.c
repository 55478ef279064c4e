#include "base/suggest.h"

#include <string.h>

/* No name of ours is nearly as long. */
#define LONGEST 40
/* A shorter start than this could be that of many names. */
#define SHORTEST_START 3

gchar *
tessera_join_names (const GPtrArray *names)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (list, "%s%s", i ? ", " : "", (const gchar *) names->pdata[i]);
  return g_string_free (list, FALSE);
}

/* A column's name is written with an underscore where an option has a hyphen. */
static gboolean
is_same (gchar typed, gchar own)
{
  return g_ascii_tolower (typed) == own || (typed == '_' && own == '-');
}

/* How many letters must be added, dropped, changed or swapped with their neighbour. */
static gint
count_edits (const gchar *typed, gint m, const gchar *name, gint n)
{
  gint edits[LONGEST + 1][LONGEST + 1] = { { 0 } };

  for (gint i = 0; i <= m; i++)
    for (gint k = 0; k <= n; k++)
      {
        gint least = i + k;

        if (i > 0 && k > 0)
          least = MIN (MIN (edits[i - 1][k], edits[i][k - 1]) + 1,
                       edits[i - 1][k - 1] + ! is_same (typed[i - 1], name[k - 1]));
        if (i > 1 && k > 1 && is_same (typed[i - 1], name[k - 2])
            && is_same (typed[i - 2], name[k - 1]))
          least = MIN (least, edits[i - 2][k - 2] + 1);
        edits[i][k] = least;
      }
  return edits[m][n];
}

static const gchar *
find_nearest (const gchar *typed, const GPtrArray *names)
{
  gint         length = (gint) strlen (typed), most = (length + 2) / 3, least = most + 1;
  const gchar *nearest = NULL;

  for (guint i = 0; i < names->len && length <= LONGEST; i++)
    {
      const gchar *name  = names->pdata[i];
      gint         edits = count_edits (typed, length, name, (gint) MIN (strlen (name), LONGEST));

      if (length >= SHORTEST_START && g_str_has_prefix (name, typed))
        edits = MIN (edits, most);
      if (edits < least)
        least = edits, nearest = name;
    }
  return nearest;
}

void
tessera_suggest (const gchar *typed, const GPtrArray *names, const gchar *prefix, GError **error)
{
  const gchar      *nearest = find_nearest (typed, names);
  g_autofree gchar *name    = NULL;
  g_autofree gchar *message = NULL;

  if (! nearest || ! error || ! *error)
    return;
  name              = g_strconcat (prefix, nearest, NULL);
  message           = (*error)->message;
  (*error)->message = g_strdup_printf (_ ("%s Did you mean '%s'?"), message, name);
}
