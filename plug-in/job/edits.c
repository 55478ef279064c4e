#include "job/edits.h"

#include <math.h>
#include <string.h>

#define SPACES " \t\r\n"

static const gchar *const names[] = {
  [TESSERA_EDIT_ADD]    = "add",
  [TESSERA_EDIT_REMOVE] = "remove",
  [TESSERA_EDIT_JOIN]   = "join",
  [TESSERA_EDIT_CUT]    = "cut",
};

static guint
count_numbers (TesseraEditKind kind)
{
  return kind < TESSERA_EDIT_JOIN ? 2 : 4;
}

static gboolean
parse_word (const gchar *word, TesseraEdit *edit)
{
  g_auto (GStrv) parts = g_strsplit (word, ":", 2);
  g_auto (GStrv) texts = g_strsplit (parts[1] ? parts[1] : "", ",", -1);
  guint          n     = g_strv_length (texts);
  gdouble        numbers[4];

  for (edit->kind = TESSERA_EDIT_ADD; g_ascii_strcasecmp (parts[0], names[edit->kind]) != 0;
       edit->kind++)
    if (edit->kind == TESSERA_EDIT_CUT)
      return FALSE;
  if (n != count_numbers (edit->kind))
    return FALSE;
  for (guint i = 0; i < 4; i++)
    {
      gchar *end;

      numbers[i] = g_ascii_strtod (texts[i % n], &end);
      if (*end || end == texts[i % n] || ! isfinite (numbers[i]))
        return FALSE;
    }
  edit->from = (TesseraPoint){ numbers[0], numbers[1] };
  edit->to   = (TesseraPoint){ numbers[2], numbers[3] };
  return TRUE;
}

GArray *
tessera_edits_parse (const gchar *text, GError **error)
{
  g_auto (GStrv) words
      = g_strsplit_set (g_str_equal (text, TESSERA_NO_EDITS) ? "" : text, SPACES, -1);
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (TesseraEdit));

  for (GStrv word = words; *word; word++)
    {
      TesseraEdit edit;

      if (! **word)
        continue;
      if (! parse_word (*word, &edit))
        tessera_refuse (
            error,
            _ ("'%s' is not a correction. Write add:X,Y, remove:X,Y, join:X,Y,X,Y or cut:X,Y,X,Y, with a space between two of them."),
            *word);
      else if (g_array_append_val (edits, edit)->len > TESSERA_MOST_EDITS)
        tessera_refuse (error, _ ("There are more than %d corrections."), TESSERA_MOST_EDITS);
      else
        continue;
      return NULL;
    }
  return g_steal_pointer (&edits);
}

gchar *
tessera_edit_to_text (const TesseraEdit *edit)
{
  const gdouble numbers[] = { edit->from.x, edit->from.y, edit->to.x, edit->to.y };
  GString      *text      = g_string_new (names[edit->kind]);

  for (guint i = 0; i < count_numbers (edit->kind); i++)
    {
      g_autofree gchar *number = tessera_number_to_text (numbers[i]);

      g_string_append_printf (text, "%c%s", i ? ',' : ':', number);
    }
  return g_string_free (text, FALSE);
}

gchar *
tessera_edits_to_text (const GArray *edits)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < edits->len; i++)
    {
      g_autofree gchar *word = tessera_edit_to_text (&g_array_index (edits, TesseraEdit, i));

      g_string_append_printf (text, "%s%s", i ? " " : "", word);
    }
  return g_string_free (text, FALSE);
}

const gchar *
tessera_settings_get_edits (const TesseraSettings *settings)
{
  const TesseraParam *param = tessera_settings_find (settings, TESSERA_EDITS);

  return param ? TESSERA_VALUE (gchar *, settings, param) : NULL;
}

gboolean
tessera_settings_have_edits (const TesseraSettings *settings)
{
  const gchar *text = tessera_settings_get_edits (settings);

  return text && text[strspn (text, SPACES)] && ! g_str_equal (text, TESSERA_NO_EDITS);
}

static TesseraPoint
move (TesseraPoint point, TesseraPoint factor, TesseraPoint shift)
{
  return (TesseraPoint){ point.x * factor.x + shift.x, point.y * factor.y + shift.y };
}

void
tessera_settings_move_edits (TesseraSettings *settings, TesseraPoint factor, TesseraPoint shift)
{
  g_autoptr (GArray) edits = tessera_settings_have_edits (settings)
                                 ? tessera_edits_parse (tessera_settings_get_edits (settings), NULL)
                                 : NULL;
  g_autofree gchar  *text  = NULL;

  if (! edits)
    return;
  for (guint i = 0; i < edits->len; i++)
    {
      TesseraEdit *edit = &g_array_index (edits, TesseraEdit, i);

      edit->from = move (edit->from, factor, shift);
      edit->to   = move (edit->to, factor, shift);
    }
  text = tessera_edits_to_text (edits);
  tessera_settings_set (settings, TESSERA_EDITS, text, NULL);
}
