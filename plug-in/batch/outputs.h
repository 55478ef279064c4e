/* Where a batch's pictures and descriptors go. */
#pragma once

#include "batch/inputs.h"
#include "batch/steps.h"

typedef struct
{
  gchar   *folder;                                /* for pictures, or NULL */
  gchar   *descriptor_folder, *descriptor_ending; /* NULL if there are none */
  gboolean descriptor_optional;                   /* nobody asked for them */
  gboolean descriptor_named;                      /* the ending is the whole name of the only one */
} TesseraOutputs;

/* `one_file` says that the call names a single picture. */
void tessera_outputs_init (TesseraOutputs     *self,
                           const TesseraSteps *steps,
                           const gchar        *folder,
                           gboolean            one_file);
void tessera_outputs_clear (TesseraOutputs *self);

/* Each is NULL if there is to be no such file. */
gchar *tessera_outputs_picture (const TesseraOutputs *self, const TesseraBatchInput *input);
gchar *tessera_outputs_descriptor (const TesseraOutputs *self, const TesseraBatchInput *input);

/* Fails if any of them would take the place of an input, or of `csv`. */
gboolean tessera_outputs_check (const TesseraOutputs *self,
                                const GPtrArray      *inputs,
                                const gchar          *csv,
                                GError              **error);

/* Makes the folders, and fails if they cannot be written to. */
gboolean tessera_outputs_make_folders (const TesseraOutputs *self, GError **error);
/* Makes the folder that `path` is in.  NULL is no path. */
gboolean tessera_make_folder_for (const gchar *path, GError **error);
