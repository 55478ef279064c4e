/* A connection between a process and its child. */
#pragma once

#include <gio/gio.h>

#include "base/base.h"

/* The numbers that the child has for the link, and for memory that the two share. */
#define TESSERA_LINK_DESCRIPTOR 3
#define TESSERA_MEMORY_DESCRIPTOR 4
/* A child, and all that it starts, has this in its environment. */
#define TESSERA_LINK_VARIABLE "TESSERA_LINK"

typedef struct
{
  GSocket *socket;
  gdouble  patience;  /* the seconds that the other side may be silent for; 0 for no limit */
  gboolean timed_out; /* it has been silent for longer */
} TesseraLink;

/* Opens the link to the parent, and tells it our version.  FALSE if there is no such link. */
gboolean tessera_link_open_to_parent (TesseraLink *self);
void     tessera_link_clear (TesseraLink *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraLink, tessera_link_clear)

/* These return FALSE or NULL once the other side has gone, or has been silent for too long. */
gboolean  tessera_link_write (TesseraLink *self, gconstpointer bytes, gsize size);
gboolean  tessera_link_read (TesseraLink *self, gpointer bytes, gsize size);
gboolean  tessera_link_send (TesseraLink *self, GVariant *message);
GVariant *tessera_link_receive (TesseraLink *self, const gchar *type);
