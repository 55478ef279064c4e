/* Tells whether two files, or two texts, are the same. */
#pragma once

#include "base/base.h"

/* Each is 128 bits of XXH3, in hex. */
gchar *tessera_digest_file (const gchar *path, GError **error);
gchar *tessera_digest_text (const gchar *text);
