#include "base/posix/connection.h"

#include <stdlib.h>

TesseraConnection *
tessera_connection_open_to_parent (const gchar *name)
{
  return (TesseraConnection *) g_socket_new_from_fd (TESSERA_LINK_DESCRIPTOR, NULL);
}

void
tessera_link_clear (TesseraLink *self)
{
  g_clear_pointer (&self->connection, g_object_unref);
}

/* It skips the driver's destructors, which would wait for a thread that has hung. */
static gpointer
wait_and_end (gpointer socket)
{
  g_socket_condition_wait (socket, G_IO_HUP, NULL, NULL);
  _Exit (0);
}

void
tessera_link_end_with_parent (TesseraLink *self)
{
  g_thread_unref (g_thread_new ("tessera-parent", wait_and_end, self->connection));
}

gsize
tessera_link_move_some (TesseraLink *self, gpointer bytes, gsize size, gboolean sends)
{
  GSocket *socket = TESSERA_SOCKET_OF (self);

  g_socket_set_timeout (socket, self->patience > 0);
  for (gint seconds = 1; ! self->timed_out; seconds++)
    {
      g_autoptr (GError) error = NULL;
      gssize             moved = sends ? g_socket_send (socket, bytes, size, NULL, &error)
                                       : g_socket_receive (socket, bytes, size, NULL, &error);

      if (! g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
        return MAX (moved, 0);
      self->timed_out = seconds >= self->patience;
    }
  return 0;
}
