/* Tells whether two files, or two texts, are the same. */
#include "files/record.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* GLib's own checksums take longer than decoding a picture does.  Inlined, this
 * library is needed only to build.
 */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/file-system.h"

#define BYTES_A_READ 262144

static gchar *
to_hex (XXH128_hash_t hash)
{
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x",
                          (guint64) hash.high64, (guint64) hash.low64);
}

gchar *
tessera_digest_file (const gchar *path, GError **error)
{
  FILE              *stream = tessera_open_to_read (path);
  g_autofree guint8 *bytes  = g_malloc (BYTES_A_READ);
  XXH3_state_t       state  = { 0 };
  gchar             *digest = NULL;

  XXH3_128bits_reset (&state);
  while (stream && ! feof (stream) && ! ferror (stream))
    XXH3_128bits_update (&state, bytes, fread (bytes, 1, BYTES_A_READ, stream));
  if (stream && ! ferror (stream))
    digest = to_hex (XXH3_128bits_digest (&state));
  else
    tessera_fail (error, "%s.", g_strerror (errno));
  if (stream)
    (void) fclose (stream);
  return digest;
}

gchar *
tessera_digest_text (const gchar *text)
{
  return to_hex (XXH3_128bits (text, strlen (text)));
}
