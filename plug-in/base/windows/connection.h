/* A link's connection is a named pipe, since GIMP passes no handle on to a plug-in. */
#pragma once

#include "base/link.h"
#include "base/windows/api.h"

struct TesseraConnection
{
  HANDLE   pipe, event;
  HANDLE   child; /* not owned; NULL in the child */
  gboolean is_connected;
};

/* Makes the parent's end, and gives its name.  Returns NULL if that fails. */
TesseraConnection *tessera_connection_new (gchar **name);
