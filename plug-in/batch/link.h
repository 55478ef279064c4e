/* How the command and the plug-in talk: over a socket that GIMP passes on to
 * the plug-in, so that no name or option is ever part of a script.
 *
 * A message is one byte for its kind, then any bytes, then a zero.  The command
 * stops a run by closing its side.
 */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Holds the number of the socket. */
#define TESSERA_LINK_VARIABLE "TESSERA_COMMAND_SOCKET"
#define TESSERA_LINK_PROCEDURE "plug-in-tessera-command"

typedef enum
{
  /* To the plug-in.  Either of the last two ends the request. */
  TESSERA_LINK_SETTING = 's', /* name=value, of the batch */
  TESSERA_LINK_INPUT   = 'i',
  TESSERA_LINK_BATCH   = 'b',
  TESSERA_LINK_DEVICES = 'd',

  /* To the command. */
  TESSERA_LINK_OUTPUT   = 'o',
  TESSERA_LINK_MESSAGE  = 'm',
  TESSERA_LINK_PROGRESS = 'p', /* files finished, a space, and files in all */
  TESSERA_LINK_SUMMARY  = 't',
  TESSERA_LINK_EXIT     = 'x' /* the digit of a TesseraExit */
} TesseraLinkKind;

typedef enum
{
  TESSERA_EXIT_DONE,
  TESSERA_EXIT_FAILED,
  TESSERA_EXIT_WRONG_CALL
} TesseraExit;

/* Nothing comes of it if the other side has gone. */
void tessera_link_send (gint link, TesseraLinkKind kind, const gchar *text);
/* The kind and the text in one string, or NULL at the end. */
gchar *tessera_link_receive (FILE *link);
