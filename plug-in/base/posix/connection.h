/* A link's connection is one of a pair of sockets. */
#pragma once

#include <gio/gio.h>

#include "base/link.h"

/* The numbers that the child has for the link, and for memory that the two share. */
#define TESSERA_LINK_DESCRIPTOR 3
#define TESSERA_MEMORY_DESCRIPTOR 4

#define TESSERA_SOCKET_OF(link) ((GSocket *) (link)->connection)
