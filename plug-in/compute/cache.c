/* An entry's file is the SHA-256 of its data, in hex, and then the data.
 * Drivers crash on a damaged binary, so they never get to see one.
 */
#include "compute/cache.h"

#include <string.h>

#define DIGEST_LENGTH 64

gchar *
tessera_cache_path (const gchar *name)
{
  g_autofree gchar *folder = g_build_filename (g_get_user_cache_dir (), "tessera", NULL);

  g_mkdir_with_parents (folder, 0700);
  return g_build_filename (folder, name, NULL);
}

static gchar *
entry_path (const TesseraDevice *device, const TesseraKernel *kernel, const gchar *key)
{
  g_autofree gchar *identity
      = g_strjoin ("\n", device->name, device->driver, key, kernel ? kernel->source : NULL, NULL);
  g_autofree gchar *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);

  return tessera_cache_path (name);
}

GBytes *
tessera_cache_load (const TesseraDevice *device, const TesseraKernel *kernel, const gchar *key)
{
  g_autofree gchar *path     = entry_path (device, kernel, key);
  g_autofree gchar *contents = NULL;
  g_autofree gchar *digest   = NULL;
  gsize             size;

  if (! g_file_get_contents (path, &contents, &size, NULL) || size < DIGEST_LENGTH)
    return NULL;
  digest = g_compute_checksum_for_data (G_CHECKSUM_SHA256, (guchar *) contents + DIGEST_LENGTH,
                                        size - DIGEST_LENGTH);
  if (memcmp (digest, contents, DIGEST_LENGTH) != 0)
    return NULL;
  return g_bytes_new (contents + DIGEST_LENGTH, size - DIGEST_LENGTH);
}

void
tessera_cache_save (const TesseraDevice *device,
                    const TesseraKernel *kernel,
                    const gchar         *key,
                    gconstpointer        data,
                    gsize                size)
{
  g_autofree gchar   *path     = entry_path (device, kernel, key);
  g_autofree gchar   *digest   = g_compute_checksum_for_data (G_CHECKSUM_SHA256, data, size);
  g_autoptr (GString) contents = g_string_new (digest);

  g_string_append_len (contents, data, (gssize) size);
  /* This renames into place, so processes can share the folder. */
  g_file_set_contents (path, contents->str, (gssize) contents->len, NULL);
}
