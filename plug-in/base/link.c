#include "base/link.h"

#define LONGEST_MESSAGE ((guint64) 256 << 20)

gboolean
tessera_link_open_to_parent (TesseraLink *self)
{
  if (g_getenv (TESSERA_LINK_VARIABLE))
    self->socket = g_socket_new_from_fd (TESSERA_LINK_DESCRIPTOR, NULL);
  return self->socket && tessera_link_send (self, g_variant_new_string (TESSERA_VERSION));
}

void
tessera_link_clear (TesseraLink *self)
{
  g_clear_object (&self->socket);
}

/* Time is counted in waits of a second, so that a process that was suspended does not seem silent.
 */
static gboolean
move_bytes (TesseraLink *self, gchar *bytes, gsize size, gboolean sends)
{
  g_socket_set_timeout (self->socket, self->patience > 0);
  for (gint seconds = 0; size > 0 && ! self->timed_out;)
    {
      g_autoptr (GError) error = NULL;
      gssize             moved = sends ? g_socket_send (self->socket, bytes, size, NULL, &error)
                                       : g_socket_receive (self->socket, bytes, size, NULL, &error);

      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
        self->timed_out = ++seconds >= self->patience;
      else if (moved <= 0)
        return FALSE;
      else
        bytes += moved, size -= moved;
    }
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
