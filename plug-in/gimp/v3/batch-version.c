#include "gimp/batch/version.h"

TesseraHandle
tessera_image_load (GFile *file, GError **error)
{
  GimpImage *image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);

  if (image)
    gimp_image_policy_rotate (image, FALSE);
  else
    tessera_fail (error, TESSERA_ERROR_FAILED, _ ("GIMP cannot read it as a picture (%s)."),
                  gimp_pdb_get_last_error (gimp_get_pdb ()));
  return image;
}
