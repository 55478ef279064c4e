#include "gimp/dialog/list-model.h"

#include <math.h>

#define LONGEST_BAR 36
/* Bars are pictures in a colour of ours, since some themes draw a progress cell as its trough. */
#define BAR_COLOR 0x4a90d9ff

G_DECLARE_FINAL_TYPE (TesseraListModel, tessera_list_model, TESSERA, LIST_MODEL, GObject)

struct _TesseraListModel
{
  GObject               parent;
  const TesseraListing *listing;
  guint                 listed, length; /* one row more says how many are not listed */
  gdouble               largest;        /* of the bars */
};

static void init_interface (GtkTreeModelIface *interface);

G_DEFINE_TYPE_WITH_CODE (TesseraListModel,
                         tessera_list_model,
                         G_TYPE_OBJECT,
                         G_IMPLEMENT_INTERFACE (GTK_TYPE_TREE_MODEL, init_interface))

static GdkPixbuf *
block_new (gint width, guint32 rgba)
{
  GdkPixbuf *block = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, TESSERA_SWATCH_HEIGHT);

  gdk_pixbuf_fill (block, rgba);
  return block;
}

/* `own` is NULL if the colour is sRGB.  Returns NULL for a text that is no colour. */
static GdkPixbuf *
swatch_of (const gchar *text, const TesseraEncoding *own)
{
  TesseraColor color;
  guint32      pixel = 0;

  if (! tessera_color_parse (text, &color))
    return NULL;
  if (own && ! own->gray)
    color = tessera_encoding_to_srgb (own, &color);
  for (gint c = 0; c < 3; c++)
    pixel = (pixel | (guint32) tessera_to_sample (color.rgba[c], 8)) << 8;
  return block_new (TESSERA_SWATCH_WIDTH / 2, pixel);
}

/* The bars compare classes.  In a photograph, what belongs to none would dwarf them all. */
static gdouble
bar_value (const TesseraRows *rows, guint row)
{
  const TesseraTable *table = rows->table;

  if (! table->bar || tessera_rows_is_other (rows, row))
    return 0;
  return fmax (tessera_rows_get_number (rows, row, tessera_table_find_column (table, table->bar)),
               0);
}

static guint
place_of (const GtkTreeIter *iter)
{
  return GPOINTER_TO_UINT (iter->user_data);
}

static gint
get_n_columns (GtkTreeModel *model)
{
  return TESSERA_SWATCH_AT ((gint) TESSERA_LIST_MODEL (model)->listing->columns->len) + 1;
}

static GType
get_column_type (GtkTreeModel *model, gint index)
{
  return index % 2 ? G_TYPE_STRING : GDK_TYPE_PIXBUF;
}

static void
get_cell (const TesseraListing *listing, guint row, gint index, GValue *value)
{
  TesseraListedColumn listed = g_array_index (listing->columns, TesseraListedColumn, index / 2);
  g_autofree gchar   *text = tessera_rows_show (listing->rows, row, listed.column, listed.decimals);

  if (G_VALUE_HOLDS_STRING (value))
    g_value_set_string (value, text);
  else if (listing->rows->table->columns[listed.column].type == TESSERA_COLUMN_COLOR)
    g_value_take_object (value,
                         swatch_of (text, listing->has_own_colors ? &listing->encoding : NULL));
}

static void
get_value (GtkTreeModel *model, GtkTreeIter *iter, gint index, GValue *value)
{
  const TesseraListModel *self    = TESSERA_LIST_MODEL (model);
  const TesseraListing   *listing = self->listing;
  guint                   row     = g_array_index (listing->order, guint, place_of (iter));

  g_value_init (value, get_column_type (model, index));
  if (place_of (iter) == self->listed && index == TESSERA_TEXT_AT (0))
    g_value_take_string (value,
                         g_strdup_printf (_ ("and %u more"), listing->order->len - self->listed));
  else if (place_of (iter) < self->listed && index < get_n_columns (model) - 1)
    get_cell (listing, row, index, value);
  else if (place_of (iter) < self->listed && bar_value (listing->rows, row) > 0)
    g_value_take_object (value, block_new ((gint) ceil (bar_value (listing->rows, row)
                                                        / self->largest * LONGEST_BAR),
                                           BAR_COLOR));
}

static gboolean
get_nth_child (GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *parent, gint place)
{
  iter->user_data = GINT_TO_POINTER (place);
  return ! parent && (guint) place < TESSERA_LIST_MODEL (model)->length;
}

static gboolean
get_iter (GtkTreeModel *model, GtkTreeIter *iter, GtkTreePath *path)
{
  return get_nth_child (model, iter, NULL, *gtk_tree_path_get_indices (path));
}

static GtkTreePath *
get_path (GtkTreeModel *model, GtkTreeIter *iter)
{
  return gtk_tree_path_new_from_indices ((gint) place_of (iter), -1);
}

static gboolean
get_next (GtkTreeModel *model, GtkTreeIter *iter)
{
  return get_nth_child (model, iter, NULL, (gint) place_of (iter) + 1);
}

static gboolean
get_first_child (GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *parent)
{
  return get_nth_child (model, iter, parent, 0);
}

static gint
count_children (GtkTreeModel *model, GtkTreeIter *parent)
{
  return parent ? 0 : (gint) TESSERA_LIST_MODEL (model)->length;
}

static gboolean
has_child (GtkTreeModel *model, GtkTreeIter *iter)
{
  return FALSE;
}

static gboolean
get_parent (GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *child)
{
  return FALSE;
}

static GtkTreeModelFlags
get_flags (GtkTreeModel *model)
{
  return GTK_TREE_MODEL_LIST_ONLY;
}

static void
init_interface (GtkTreeModelIface *interface)
{
  interface->get_flags       = get_flags;
  interface->get_n_columns   = get_n_columns;
  interface->get_column_type = get_column_type;
  interface->get_iter        = get_iter;
  interface->get_path        = get_path;
  interface->get_value       = get_value;
  interface->iter_next       = get_next;
  interface->iter_children   = get_first_child;
  interface->iter_has_child  = has_child;
  interface->iter_n_children = count_children;
  interface->iter_nth_child  = get_nth_child;
  interface->iter_parent     = get_parent;
}

static void
tessera_list_model_class_init (TesseraListModelClass *klass)
{
}

static void
tessera_list_model_init (TesseraListModel *self)
{
}

GtkTreeModel *
tessera_list_model_new (const TesseraListing *listing)
{
  TesseraListModel *self = g_object_new (tessera_list_model_get_type (), NULL);

  self->listing = listing;
  self->listed  = MIN (listing->order->len, TESSERA_MOST_ROWS_LISTED);
  self->length  = MIN (listing->order->len, TESSERA_MOST_ROWS_LISTED + 1);
  for (guint row = 0; listing->rows->table->bar && row < listing->order->len; row++)
    self->largest = fmax (self->largest, bar_value (listing->rows, row));
  return GTK_TREE_MODEL (self);
}
