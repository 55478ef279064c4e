/* A connection between a process and its child. */
#pragma once

#include "base/base.h"

/* A child, and all that it starts, has this in its environment. */
#define TESSERA_LINK_VARIABLE "TESSERA_LINK"

/* A socket, or on Windows a named pipe. */
typedef struct TesseraConnection TesseraConnection;

typedef struct
{
  TesseraConnection *connection;
  /* The seconds that the other side may be silent for; 0 for no limit.  They are counted in waits
   * of a second, so that a process that was suspended does not seem silent.
   */
  gdouble  patience;
  gboolean timed_out; /* it has been silent for longer */
} TesseraLink;

/* Opens the link to the parent, and tells it our version.  FALSE if there is no such link. */
gboolean tessera_link_open_to_parent (TesseraLink *self);
void     tessera_link_clear (TesseraLink *self);
/* From now on this process ends when the parent lets go of it, even if a driver has hung. */
void tessera_link_end_with_parent (TesseraLink *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraLink, tessera_link_clear)

/* These return FALSE or NULL once the other side has gone, or has been silent for too long. */
gboolean  tessera_link_write (TesseraLink *self, gconstpointer bytes, gsize size);
gboolean  tessera_link_read (TesseraLink *self, gpointer bytes, gsize size);
gboolean  tessera_link_send (TesseraLink *self, GVariant *message);
GVariant *tessera_link_receive (TesseraLink *self, const gchar *type);

/* For link.c: the connection that the value of TESSERA_LINK_VARIABLE stands for, or NULL. */
TesseraConnection *tessera_connection_open_to_parent (const gchar *name);
/* For link.c: moves some bytes, and returns how many.  Returns 0 if the other side has gone. */
gsize tessera_link_move_some (TesseraLink *self, gpointer bytes, gsize size, gboolean sends);
