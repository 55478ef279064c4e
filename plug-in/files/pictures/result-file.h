/* A batch's pictures as PNG, JPEG or TIFF files, each with the record of how it was made.  Any
 * thread may call.
 */
#pragma once

#include "base/output-file.h"
#include "files/pictures/raster.h"

typedef enum
{
  TESSERA_RESULT_PNG,  /* floats are clipped, and written as 16 bits */
  TESSERA_RESULT_JPEG, /* it has 8 bits, and lies on white */
  TESSERA_RESULT_TIFF  /* it keeps floats and the scale */
} TesseraResultType;

extern const TesseraChoice tessera_result_types[];

/* With its dot. */
const gchar *tessera_result_type_get_ending (TesseraResultType type);

/* The file is not in its place until it is committed.  NULL on an error. */
TesseraOutputFile *tessera_result_encode (const gchar         *path,
                                          TesseraResultType    type,
                                          const TesseraRaster *picture,
                                          const gchar         *record,
                                          GError             **error);
/* Whether a file of that type would clip some of the picture's numbers. */
gboolean tessera_result_would_clip (TesseraResultType type, const TesseraRaster *picture);
/* Whether the file has just the pixels that writing the picture would give it. */
gboolean
tessera_result_equals (const gchar *path, TesseraResultType type, const TesseraRaster *picture);
/* NULL if the file has none, or cannot be read. */
gchar *tessera_result_read_record (const gchar *path);
