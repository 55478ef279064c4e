/* A page of a file on its way into memory: the one that is filtered, or a partner of it. */
#pragma once

#include "batch/batch.h"

typedef struct
{
  gchar             *path;
  TesseraFileType    type;
  TesseraPage        page;
  TesseraReadOptions options;
  gboolean           as_stored; /* linear pixels are to be taken as they are */
  TesseraRaster      raster;
} TesseraBatchPicture;

/* Decodes it, unless only GIMP can.  Any thread may call. */
gboolean tessera_batch_picture_decode (TesseraBatchPicture *self, GError **error);
/* Does the rest.  If only GIMP can read the file, only the batch's own thread may call. */
gboolean tessera_batch_picture_finish (TesseraBatchPicture *self,
                                       const TesseraLoader *loader,
                                       GError             **error);
void     tessera_batch_picture_clear (TesseraBatchPicture *self);
