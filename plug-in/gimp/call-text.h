/* A filter's settings as text that repeats them elsewhere.  It is the same in every locale. */
#pragma once

#include "batch/settings.h"
#include "gimp/version.h"
#include "job/filter.h"

/* For the image's file.  It gives the image's scale, where the file would not have that. */
gchar *tessera_call_as_command (const TesseraFilter   *filter,
                                const TesseraSettings *settings,
                                TesseraHandle          image);
/* For this GIMP's Script-Fu console. */
gchar *tessera_call_as_script (const TesseraFilter   *filter,
                               const TesseraSettings *settings,
                               TesseraHandle          image,
                               TesseraHandle          drawable);

/* Whether it has a selection or unsaved changes, which a command cannot see. */
gboolean tessera_image_differs_from_file (TesseraHandle image);

/* The command that runs a batch whose filter has been chosen. */
gchar *tessera_batch_as_command (const TesseraBatchSettings *batch);
