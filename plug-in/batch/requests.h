/* How the command asks the plug-in for what only GIMP has: over a socket that
 * GIMP passes on to it, so that no name is ever part of a script.
 *
 * The plug-in speaks first, with its version.  It then answers each request, until the link ends.
 */
#pragma once

#include "base/link.h"
#include "files/pictures/raster.h"

#define TESSERA_LINK_PROCEDURE "plug-in-tessera-command"

typedef enum
{
  TESSERA_LINK_PICTURE, /* answered by tessera_link_send_picture () */
  TESSERA_LINK_STORED_PICTURE,
  TESSERA_LINK_PALETTE, /* answered with TESSERA_LINK_COLORS */
  TESSERA_LINK_GRADIENT /* likewise; it is sent the ink, the paper, and a colour for each sample */
} TesseraLinkRequest;

/* The types of the messages.  A request has its kind, a name or path, and colours. */

#define TESSERA_LINK_REQUEST "(iaya(dddd))"
/* Whether the palette or gradient was found, its colours, and a palette's names. */
#define TESSERA_LINK_COLORS "(ba(dddd)as)"

/* Between an array of TesseraColor and a message's. */
GVariant *tessera_link_pack_colors (const GArray *colors);
void      tessera_link_append_colors (GVariant *packed, GArray *colors);

/* Sends the picture, or else why there is none. */
gboolean
tessera_link_send_picture (TesseraLink *link, const TesseraRaster *picture, const GError *problem);
/* If it returns FALSE, the link is of no more use.  `problem` may be set either way. */
gboolean tessera_link_receive_picture (TesseraLink *link, TesseraRaster *picture, GError **problem);
