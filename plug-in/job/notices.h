/* Things to tell the user that are no reason to fail. */
#pragma once

#include "compute/base.h"

/* It starts zeroed. */
typedef struct
{
  guint       length;
  gchar     **texts; /* sentences, each only once */
  GHashTable *general;
} TesseraNotices;

void tessera_notices_add (TesseraNotices *self, const gchar *format, ...) G_GNUC_PRINTF (2, 3);
/* For what is likely to hold for all the pictures of a batch, which then tells it only once. */
void tessera_notices_add_general (TesseraNotices *self, const gchar *format, ...)
    G_GNUC_PRINTF (2, 3);
void tessera_notices_add_all (TesseraNotices *self, const TesseraNotices *more);

gboolean tessera_notices_has (const TesseraNotices *self, const gchar *text);
gboolean tessera_notices_is_general (const TesseraNotices *self, const gchar *text);
void     tessera_notices_clear (TesseraNotices *self);
