#include "batch/link.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

void
tessera_link_send (gint link, TesseraLinkKind kind, const gchar *text)
{
  g_autofree gchar *message = g_strdup_printf ("%c%s", kind, text);
  gsize             size    = strlen (message) + 1;

  for (gsize done = 0; done < size;)
    {
      gssize sent = send (link, message + done, size - done, MSG_NOSIGNAL);

      if (sent < 0 && errno != EINTR)
        return;
      done += MAX (sent, 0);
    }
}

gchar *
tessera_link_receive (FILE *link)
{
  g_autofree gchar *message = NULL;
  gsize             room    = 0;
  gssize            size    = getdelim (&message, &room, '\0', link);

  return size > 1 && message[size - 1] == '\0' ? g_steal_pointer (&message) : NULL;
}
