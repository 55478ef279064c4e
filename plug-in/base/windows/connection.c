#include "base/windows/connection.h"

#define BYTES_BUFFERED (1 << 20)
#define MILLISECONDS_A_WAIT 1000

static TesseraConnection *
wrap (HANDLE pipe, gboolean is_connected)
{
  TesseraConnection connection = { pipe, .is_connected = is_connected };

  if (pipe == INVALID_HANDLE_VALUE)
    return NULL;
  connection.event = CreateEventW (NULL, TRUE, FALSE, NULL);
  return g_memdup2 (&connection, sizeof connection);
}

TesseraConnection *
tessera_connection_new (gchar **name)
{
  g_autofree gchar *unique = g_uuid_string_random ();

  *name = g_strconcat ("\\\\.\\pipe\\tessera-", unique, NULL);
  return wrap (CreateNamedPipeA (
                   *name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                   PIPE_REJECT_REMOTE_CLIENTS, 1, BYTES_BUFFERED, BYTES_BUFFERED, 0, NULL),
               FALSE);
}

TesseraConnection *
tessera_connection_open_to_parent (const gchar *name)
{
  if (! g_str_has_prefix (name, "\\\\.\\pipe\\tessera-"))
    return NULL;
  return wrap (CreateFileA (name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                            FILE_FLAG_OVERLAPPED, NULL),
               TRUE);
}

void
tessera_link_clear (TesseraLink *self)
{
  if (! self->connection)
    return;
  tessera_close_handle (&self->connection->pipe);
  tessera_close_handle (&self->connection->event);
  g_clear_pointer (&self->connection, g_free);
}

/* Windows sees to that: the parent has put this process in a job that ends with it. */
void
tessera_link_end_with_parent (TesseraLink *self)
{
}

/* Waits for an operation that has just been asked for.  It is given up when the child ends. */
static gboolean
finish (TesseraLink *self, BOOL is_done, OVERLAPPED *operation, DWORD *moved)
{
  const TesseraConnection *connection = self->connection;
  HANDLE                   watched[]  = { connection->event, connection->child };
  DWORD                    result     = is_done ? WAIT_OBJECT_0 : WAIT_TIMEOUT;

  if (! is_done && GetLastError () != ERROR_IO_PENDING)
    return GetLastError () == ERROR_PIPE_CONNECTED;
  for (gint seconds = 1; result == WAIT_TIMEOUT && ! self->timed_out; seconds++)
    {
      result
          = WaitForMultipleObjects (connection->child ? 2 : 1, watched, FALSE, MILLISECONDS_A_WAIT);
      self->timed_out = result == WAIT_TIMEOUT && self->patience > 0 && seconds >= self->patience;
    }
  if (result != WAIT_OBJECT_0)
    CancelIoEx (connection->pipe, operation);
  return GetOverlappedResult (connection->pipe, operation, moved, TRUE);
}

gsize
tessera_link_move_some (TesseraLink *self, gpointer bytes, gsize size, gboolean sends)
{
  TesseraConnection *connection = self->connection;
  OVERLAPPED         connecting = { .hEvent = connection->event }, moving = connecting;
  DWORD              wanted = MIN (size, BYTES_BUFFERED), moved = 0;

  if (! connection->is_connected)
    connection->is_connected
        = finish (self, ConnectNamedPipe (connection->pipe, &connecting), &connecting, &moved);
  return connection->is_connected
                 && finish (self,
                            sends ? WriteFile (connection->pipe, bytes, wanted, NULL, &moving)
                                  : ReadFile (connection->pipe, bytes, wanted, NULL, &moving),
                            &moving, &moved)
             ? moved
             : 0;
}
