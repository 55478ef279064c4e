/* Keeps the mnemonics of a window apart.
 *
 * GIMP's own buttons take other letters in each language and version, so no
 * catalogue can avoid them all.  The letter marked in one of our labels is its
 * first choice; where that is taken, or none is marked, it gets another.
 */
#include "gimp/dialog/widgets.h"

#include <string.h>

#define N_KEYS 128

typedef struct
{
  GtkWidget *ours;
  GPtrArray *labels;
  GPtrArray
      *folded; /* those under an expander or on a later tab, which go without if letters run out */
  gboolean  reserved[N_KEYS];
  GtkLabel *holder[N_KEYS];

} Keys;

/* The label's text as it was written, with its first choice. */
static const gchar *
written (GtkLabel *label)
{
  if (! g_object_get_data (G_OBJECT (label), "tessera-written"))
    g_object_set_data_full (G_OBJECT (label), "tessera-written",
                            g_strdup (gtk_label_get_label (label)), g_free);
  return g_object_get_data (G_OBJECT (label), "tessera-written");
}

/* Only letters that are on every Latin keyboard; 0 for anything else. */
static gint
key_of (gchar character)
{
  return g_ascii_isalpha (character) ? g_ascii_tolower (character) : 0;
}

static gboolean
is_folded (GtkWidget *label)
{
  GtkWidget *expander = gtk_widget_get_ancestor (label, GTK_TYPE_EXPANDER);
  GtkWidget *tabs     = gtk_widget_get_ancestor (label, GTK_TYPE_NOTEBOOK);

  for (gint page = 1; tabs && page < gtk_notebook_get_n_pages (GTK_NOTEBOOK (tabs)); page++)
    if (gtk_widget_is_ancestor (label, gtk_notebook_get_nth_page (GTK_NOTEBOOK (tabs), page)))
      return TRUE;
  return expander && gtk_expander_get_label_widget (GTK_EXPANDER (expander)) != label;
}

static void
collect (GtkWidget *widget, gpointer data)
{
  Keys *keys = data;

  /* GIMP's menu of resets has the keyboard while it shows, so its letters clash with none. */
  if (! gtk_widget_get_visible (widget) || strcmp (G_OBJECT_TYPE_NAME (widget), "GtkPopover") == 0)
    return;
  if (GTK_IS_CONTAINER (widget) && ! GTK_IS_TREE_VIEW (widget))
    gtk_container_forall (GTK_CONTAINER (widget), collect, keys);
  if (! GTK_IS_LABEL (widget) || ! gtk_label_get_use_underline (GTK_LABEL (widget)))
    return;
  if (gtk_widget_is_ancestor (widget, keys->ours))
    g_ptr_array_add (is_folded (widget) ? keys->folded : keys->labels, widget);
  else if (gtk_label_get_mnemonic_keyval (GTK_LABEL (widget)) < N_KEYS)
    keys->reserved[gtk_label_get_mnemonic_keyval (GTK_LABEL (widget))] = TRUE;
}

static gboolean
take_if_free (Keys *keys, GtkLabel *label, gint key)
{
  if (! key || keys->reserved[key] || keys->holder[key])
    return FALSE;
  keys->holder[key] = label;
  return TRUE;
}

/* A short label has the fewest letters to choose from. */
static gint
by_length (gconstpointer a, gconstpointer b)
{
  return (gint) strlen (written (*(GtkLabel *const *) a))
         - (gint) strlen (written (*(GtkLabel *const *) b));
}

static void
mark (const Keys *keys, GtkLabel *label)
{
  const gchar        *chosen = strchr (written (label), '_');
  g_autofree gchar   *plain  = gimp_strip_uline (written (label));
  g_autoptr (GString) text   = g_string_new (plain);
  const gchar        *c      = plain;

  while (*c && keys->holder[key_of (*c)] != label)
    c++;
  if (chosen && keys->holder[key_of (chosen[1])] == label)
    g_string_assign (text, written (label));
  else if (*c)
    g_string_insert_c (text, c - plain, '_');
  if (strcmp (text->str, gtk_label_get_label (label)) != 0)
    gtk_label_set_label (label, text->str);
}

static void
share_out (Keys *keys, const GPtrArray *labels)
{
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();

  for (guint i = 0; i < labels->len; i++)
    {
      const gchar *chosen = strchr (written (labels->pdata[i]), '_');

      if (! chosen || ! take_if_free (keys, labels->pdata[i], key_of (chosen[1])))
        g_ptr_array_add (waiting, labels->pdata[i]);
    }
  g_ptr_array_sort (waiting, by_length);
  for (guint i = 0; i < waiting->len; i++)
    for (const gchar *c = written (waiting->pdata[i]); *c; c++)
      if (take_if_free (keys, waiting->pdata[i], key_of (*c)))
        break;
}

void
tessera_mnemonics_settle (GtkWidget *ours)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  g_autoptr (GPtrArray) folded = g_ptr_array_new ();
  Keys                  keys   = { .ours = ours, .labels = labels, .folded = folded };

  gtk_container_forall (GTK_CONTAINER (gtk_widget_get_toplevel (ours)), collect, &keys);
  share_out (&keys, labels);
  share_out (&keys, folded);
  g_ptr_array_extend (labels, folded, NULL, NULL);
  for (guint i = 0; i < labels->len; i++)
    mark (&keys, labels->pdata[i]);
}
