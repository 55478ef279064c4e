#include "gimp/batch/version.h"

/* In GIMP 2.10, the loaders apply a file's Exif rotation themselves. */
TesseraHandle
tessera_image_load (GFile *file, GError **error)
{
  g_autofree gchar *path  = g_file_get_path (file);
  gint32            image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, path, path);

  if (image == TESSERA_NONE)
    tessera_fail (error, TESSERA_ERROR_FAILED, _ ("GIMP cannot read it as a picture (%s)."),
                  gimp_get_pdb_error ());
  return image;
}
