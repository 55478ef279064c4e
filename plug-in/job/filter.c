#include "job/filter.h"

#include <string.h>

#include "base/suggest.h"
#include "kernels/stencil/backdrop.h"

const TesseraChoice tessera_targets[] = {
  { "new-layer", N_ ("New layer") },
  { "replace", N_ ("Replace the layer") },
  { "new-image", N_ ("New image") },
  { "none", N_ ("Numbers only") },
  { NULL },
};

const TesseraChoice tessera_backdrops[] = {
  [BACKDROP_NONE]    = { "none", N_ ("Transparent") },
  [BACKDROP_PICTURE] = { "picture", N_ ("The picture") },
  [BACKDROP_PAPER]   = { "paper", N_ ("White paper") },
  { NULL },
};

const TesseraChoice tessera_value_choices[] = {
  { "perceptual", N_ ("Perceptual") },
  { "stored", N_ ("As stored") },
  { NULL },
};

const TesseraChoice tessera_csv_styles[] = {
  [TESSERA_CSV_COMMA]     = { "comma", N_ ("Commas, and a decimal point") },
  [TESSERA_CSV_SEMICOLON] = { "semicolon", N_ ("Semicolons, and a decimal comma") },
  { NULL },
};

const TesseraFilter *
tessera_filter_find (const gchar *name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree gchar     *list  = NULL;

  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    if (strcmp ((*filter)->name, name) == 0)
      return *filter;
    else
      g_ptr_array_add (names, (gpointer) (*filter)->name);
  list = tessera_join_names (names);
  tessera_refuse (error, _ ("There is no filter '%s'. The filters are: %s."), name, list);
  tessera_suggest (name, names, "", error);
  return NULL;
}

gchar *
tessera_menu_path (const gchar *group)
{
  return g_strjoin ("/", TESSERA_MENU, group ? _ (group) : NULL, NULL);
}

guint
tessera_filter_count_tables (const TesseraFilter *filter)
{
  guint n = 0;

  while (filter->tables && filter->tables[n].columns)
    n++;
  return n;
}

gchar *
tessera_filter_summarize (const TesseraFilter *filter, const TesseraReturns *returns)
{
  g_autoptr (GString) text = NULL;

  if (filter->summarize)
    return filter->summarize (returns);
  text = g_string_new (NULL);
  for (const TesseraParam *value = filter->returns.params; value && value->name; value++)
    {
      g_autofree gchar *shown = value->label ? tessera_returns_show (returns, value) : NULL;

      if (shown)
        g_string_append_printf (text, _ ("%s%s: %s"), text->len ? "\n" : "", _ (value->label),
                                shown);
    }
  return text->len ? g_strdup (text->str) : NULL;
}

gchar *
tessera_live_get_property_name (const TesseraLive *live, const TesseraParam *param)
{
  for (const gchar *const *entry = live->properties; *entry; entry++)
    {
      gsize length = strcspn (*entry, "=");

      if (strcmp ((*entry)[length] ? *entry + length + 1 : *entry, param->name) == 0)
        return g_strndup (*entry, length);
    }
  return param->type == TESSERA_PARAM_DEVICE ? g_strdup (param->name) : NULL;
}

gboolean
tessera_filter_lists_things (const TesseraFilter *filter)
{
  return filter->tables && filter->tables->box;
}
