/* Count Objects: the list of channels that are measured in each object. */
#include <string.h>

#include "filters/objects/objects.h"
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/widgets.h"
#include "gimp/layers.h"

#define LONGEST_NAME 16
#define NAME_CHARACTERS 7
#define FIELD_CHARACTERS 4
#define ROW "tessera-row"
/* The parts of a word: its name, zone, measure, kind of partner, and that partner. */
#define WORD \
  "^([^=]*)=?(ring:|inside:|)(?:((?!band:|layer:|file:)[^:]*):?)?(band:|layer:|file:|)(.*)$"

typedef struct
{
  TesseraForm *form;
  GtkWidget   *rows, *adder;
  gchar       *shown; /* the text that the rows stand for */
  gboolean     shows_zones;
} Editor;

typedef struct
{
  GtkWidget *name, *zone;
  GtkWidget *fields[2]; /* a band, or the two parts of a paired file's name; or NULL */
  gchar     *fixed;     /* what stands between the zone and those */
} Row;

static const TesseraChoice zones[] = {
  { "", N_ ("Grown") },
  { "inside:", N_ ("Inside") },
  { "ring:", N_ ("Ring") },
  { NULL },
};

static const TesseraObjectSettings *
settings_of (const Editor *self)
{
  return self->form->settings;
}

static gboolean
is_taken (const gchar *intensities, const gchar *name)
{
  g_autofree gchar *pattern = g_strconcat ("(^|[\\s'])", name, "=", NULL);

  return g_regex_match_simple (pattern, intensities, G_REGEX_CASELESS, 0);
}

/* The end of a layer's name is what tells channels apart, as in "well A1_gfp.tif". */
static gchar *
make_name (const gchar *intensities, const gchar *channel)
{
  g_autoptr (GRegex) last_word
      = g_regex_new ("([\\pL\\pN]{1," G_STRINGIFY (LONGEST_NAME) "})[^\\pL\\pN]*?(\\.[a-z]{3,4})?$",
                     G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree gchar      *word  = g_regex_match (last_word, channel, 0, &match)
                                     ? g_match_info_fetch (match, 1)
                                     : g_strdup ("layer");
  g_autofree gchar      *stem  = g_strconcat (g_ascii_isdigit (*word) ? "c" : "", word, NULL);
  gchar                 *name  = g_strdup (stem);

  for (gint n = 2; is_taken (intensities, name); n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%d", stem, n);
    }
  return name;
}

static void
append_word (GString *text, const gchar *name, const gchar *channel)
{
  /* The name is the user's text too, so it is quoted together with the rest. */
  g_autofree gchar *word = g_strconcat (name, "=", channel, NULL);
  g_autofree gchar *quoted
      = g_regex_match_simple ("^[-\\w=:/.]*$", word, 0, 0) ? g_strdup (word) : g_shell_quote (word);

  g_string_append_printf (text, "%s%s", text->len ? " " : "", quoted);
}

static const gchar *
text_of (GtkWidget *entry)
{
  return entry ? gtk_entry_get_text (GTK_ENTRY (entry)) : "";
}

static void
store (Editor *self)
{
  g_autoptr (GList) widgets = gtk_container_get_children (GTK_CONTAINER (self->rows));
  GString          *text    = g_string_new (NULL);

  for (GList *link = widgets; link; link = link->next)
    {
      const Row        *row = g_object_get_data (link->data, ROW);
      g_autofree gchar *channel
          = g_strconcat (tessera_menu_get (row->zone), row->fixed, text_of (row->fields[0]),
                         row->fields[1] ? "/" : "", text_of (row->fields[1]), NULL);

      append_word (text, text_of (row->name), channel);
    }
  g_free (self->shown);
  self->shown = g_string_free (text, FALSE);
  tessera_form_set (self->form, "intensity", self->shown);
}

static void
on_remove (GtkWidget *button, Editor *self)
{
  gtk_widget_destroy (gtk_widget_get_parent (button));
  store (self);
}

static gchar *
describe_channel (const gchar *measure, const gchar *kind, const gchar *partner)
{
  g_autofree gchar *where
      = g_str_equal (kind, "layer:")  ? g_strdup_printf (_ ("Layer: %s"), partner)
        : g_str_equal (kind, "band:") ? g_strdup (_ ("Band"))
                                      : g_strdup (*kind ? _ ("Paired file") : "");

  for (const TesseraChoice *choice = tessera_measures; choice->name; choice++)
    measure = g_str_equal (choice->name, measure) ? _ (choice->label) : measure;
  return g_strjoin (*measure && *where ? ", " : "", measure, where, NULL);
}

static void
free_row (gpointer row)
{
  g_free (((Row *) row)->fixed);
  g_free (row);
}

static GtkWidget *
add_entry (Editor *self, GtkWidget *box, const gchar *text, gint characters, const gchar *tooltip)
{
  GtkWidget *entry = tessera_short_entry_new (text, characters, G_CALLBACK (store), self);

  gtk_widget_set_tooltip_text (entry, tooltip);
  gtk_box_pack_start (GTK_BOX (box), entry, FALSE, FALSE, 0);
  return entry;
}

static void
add_fields (Editor *self, Row *row, GtkWidget *box, const gchar *kind, const gchar *partner)
{
  g_auto (GStrv) ends = g_strsplit (*partner ? partner : "/", "/", 2);

  if (g_str_equal (kind, "band:"))
    row->fields[0]
        = add_entry (self, box, partner, FIELD_CHARACTERS,
                     _ ("The number of the band or channel in the file. The first is 1."));
  if (! g_str_equal (kind, "file:"))
    return;
  row->fields[0]
      = add_entry (self, box, ends[0], FIELD_CHARACTERS, _ ("A part of this picture's name"));
  row->fields[1] = add_entry (self, box, ends[1] ? ends[1] : "", FIELD_CHARACTERS,
                              _ ("The text that the paired file's name has instead"));
}

static void
add_row (Editor *self, const gchar *word)
{
  g_autoptr (GRegex)     regex = g_regex_new (WORD, G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_auto (GStrv)         parts
      = g_regex_match (regex, word, 0, &match) ? g_match_info_fetch_all (match) : NULL;
  g_autofree gchar *what = NULL;
  GtkWidget        *box, *remove;
  Row              *row;

  if (! parts)
    return;
  what   = describe_channel (parts[3], parts[4], parts[5]);
  box    = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  remove = tessera_icon_button_new (GIMP_ICON_LIST_REMOVE, _ ("Do not measure this channel"));
  row    = g_new0 (Row, 1);
  g_object_set_data_full (G_OBJECT (box), ROW, row, free_row);
  row->name = add_entry (self, box, parts[1], NAME_CHARACTERS,
                         _ ("The name with which this channel's columns start"));
  gtk_box_pack_start (GTK_BOX (box), tessera_short_label_new (what), TRUE, TRUE, 2);
  gtk_widget_set_tooltip_text (box, what);
  add_fields (self, row, box, parts[4], parts[5]);
  row->fixed = g_strconcat (parts[3], *parts[3] && *parts[4] ? ":" : "", parts[4],
                            row->fields[0] ? "" : parts[5], NULL);
  row->zone  = tessera_menu_new_of_choices (zones);
  tessera_menu_set (row->zone, parts[2]);
  gtk_widget_set_tooltip_text (
      row->zone,
      _ ("Whether to measure the grown object, only the original object, or only the ring that was added to it"));
  tessera_widget_set_shown (row->zone, self->shows_zones || *parts[2]);
  gtk_box_pack_start (GTK_BOX (box), row->zone, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (box), remove, FALSE, FALSE, 0);
  g_signal_connect_swapped (row->zone, "changed", G_CALLBACK (store), self);
  g_signal_connect (remove, "clicked", G_CALLBACK (on_remove), self);
  gtk_box_pack_start (GTK_BOX (self->rows), box, FALSE, FALSE, 0);
  gtk_widget_show_all (box);
}

static void
show (gpointer data)
{
  Editor        *self  = data;
  g_auto (GStrv) words = tessera_options_split (settings_of (self)->intensity, NULL);

  if (g_strcmp0 (self->shown, settings_of (self)->intensity) == 0
      && self->shows_zones == (settings_of (self)->grow > 0))
    return;
  g_free (self->shown);
  self->shown       = g_strdup (settings_of (self)->intensity);
  self->shows_zones = settings_of (self)->grow > 0;
  tessera_box_empty (self->rows);
  for (GStrv word = words; words && *word; word++)
    add_row (self, *word);
}

static void
on_added (Editor *self)
{
  g_autofree gchar   *channel = g_strdup (tessera_menu_get (self->adder)), *name = NULL;
  g_autoptr (GString) text = g_string_new (settings_of (self)->intensity);

  if (! *channel)
    return;
  name = make_name (text->str, channel);
  append_word (text, name, channel);
  tessera_menu_set (self->adder, "");
  tessera_form_set (self->form, "intensity", text->str);
}

static void
offer_layers (const TesseraDialog *dialog, GtkWidget *menu)
{
  g_autoptr (GArray) layers = tessera_image_list_leaves (dialog->image);

  for (guint i = 0; i < layers->len; i++)
    {
      TesseraHandle     layer   = g_array_index (layers, TesseraHandle, i);
      g_autofree gchar *name    = gimp_item_get_name (layer);
      g_autofree gchar *label   = g_strdup_printf (_ ("Layer: %s"), name);
      g_autofree gchar *channel = g_strconcat ("layer:", name, NULL);

      if (layer != dialog->drawable && tessera_layer_find_measured (dialog->image, layer) == layer)
        tessera_menu_add (menu, channel, label);
    }
}

static GtkWidget *
adder_new (const TesseraDialog *dialog)
{
  GtkWidget *menu = tessera_menu_new_of_choices (
      (TesseraChoice[]){ { "", N_ ("Add a channel...") }, { NULL } });

  if (dialog)
    offer_layers (dialog, menu);
  for (gint measure = 0;
       measure <= (dialog && dialog->encoding.gray ? MEASURE_LUMA : MEASURE_HEMATOXYLIN); measure++)
    tessera_menu_add (menu, tessera_measures[measure].name, _ (tessera_measures[measure].label));
  if (! dialog)
    tessera_menu_add (menu, "band:2", _ ("A band of the file"));
  tessera_menu_add (menu, "file:_c1/_c2", _ ("A paired file"));
  tessera_menu_set (menu, "");
  gtk_widget_set_tooltip_text (
      menu, _ ("Measure another layer, a color channel or a stain within each object"));
  return tessera_menu_make_narrow (menu);
}

static void
free_editor (gpointer self)
{
  g_free (((Editor *) self)->shown);
  g_free (self);
}

void
tessera_intensities_build (TesseraForm *form, TesseraDialog *dialog)
{
  Editor *self = g_new (Editor, 1);

  *self = (Editor){ form, gtk_box_new (GTK_ORIENTATION_VERTICAL, 2), adder_new (dialog) };
  g_signal_connect_swapped (self->adder, "changed", G_CALLBACK (on_added), self);
  tessera_form_replace_field (form, "intensity", self->adder, self->adder);
  tessera_form_add_row (form, "intensity", self->rows);
  tessera_form_watch_and_own (form, show, self, free_editor);
}
