#include "base/link.h"

#define LONGEST_MESSAGE ((guint64) 256 << 20)

gboolean
tessera_link_open_to_parent (TesseraLink *self)
{
  const gchar *name = g_getenv (TESSERA_LINK_VARIABLE);

  self->connection = name ? tessera_connection_open_to_parent (name) : NULL;
  return self->connection && tessera_link_send (self, g_variant_new_string (TESSERA_VERSION));
}

static gboolean
move_bytes (TesseraLink *self, gchar *bytes, gsize size, gboolean sends)
{
  for (gsize moved = 1; size > 0 && moved > 0 && ! self->timed_out; bytes += moved, size -= moved)
    moved = tessera_link_move_some (self, bytes, size, sends);
  return size == 0;
}

gboolean
tessera_link_write (TesseraLink *self, gconstpointer bytes, gsize size)
{
  return move_bytes (self, (gchar *) bytes, size, TRUE);
}

gboolean
tessera_link_read (TesseraLink *self, gpointer bytes, gsize size)
{
  return move_bytes (self, bytes, size, FALSE);
}

gboolean
tessera_link_send (TesseraLink *self, GVariant *message)
{
  g_autoptr (GVariant) boxed = g_variant_ref_sink (g_variant_new_variant (message));
  guint64              size  = g_variant_get_size (boxed);

  return tessera_link_write (self, &size, sizeof size)
         && tessera_link_write (self, g_variant_get_data (boxed), size);
}

GVariant *
tessera_link_receive (TesseraLink *self, const gchar *type)
{
  g_autoptr (GVariant) boxed   = NULL;
  g_autoptr (GVariant) message = NULL;
  g_autofree guint8   *bytes   = NULL;
  guint64              size;

  if (! tessera_link_read (self, &size, sizeof size) || size == 0 || size > LONGEST_MESSAGE)
    return NULL;
  bytes = g_malloc (size);
  if (! tessera_link_read (self, bytes, size))
    return NULL;
  boxed = g_variant_ref_sink (
      g_variant_new_from_data (G_VARIANT_TYPE_VARIANT, bytes, size, FALSE, g_free, bytes));
  bytes   = NULL;
  message = g_variant_get_variant (boxed);
  return g_variant_is_of_type (message, G_VARIANT_TYPE (type)) ? g_steal_pointer (&message) : NULL;
}
