/* The pages of each file that a batch is to do. */
#pragma once

#include "base/base.h"

/* They count from 1.  With "all", the last is G_MAXUINT. */
typedef struct
{
  guint first, last;
} TesseraPages;

gboolean tessera_pages_parse (const gchar *text, TesseraPages *pages, GError **error);

/* Whether a file's results are named by their page, if it has several. */
gboolean tessera_pages_are_numbered (const TesseraPages *pages);
/* The name of a page's results, from that of its file, which has `count` pages. */
gchar *tessera_pages_name (const TesseraPages *pages, const gchar *name, guint page, guint count);
