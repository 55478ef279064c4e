/* Where a batch's pictures and side files go. */
#pragma once

#include "batch/chain.h"
#include "batch/inputs.h"
#include "batch/pages.h"
#include "files/pictures/result-file.h"

typedef struct
{
  gchar            *folder; /* for pictures, or NULL */
  TesseraResultType type;
  gint              frames;
  GArray           *places; /* for each side file */
  gboolean          any;    /* some picture or side file is written */
} TesseraOutputs;

/* `one_file` says that the call names a single picture. */
void tessera_outputs_init (TesseraOutputs     *self,
                           const TesseraChain *chain,
                           const gchar        *folder,
                           TesseraResultType   type,
                           gboolean            one_file);
void tessera_outputs_clear (TesseraOutputs *self);

/* The strings stay its own. */
GPtrArray *tessera_outputs_list_side_folders (const TesseraOutputs *self);

/* `name` is that of a page's results.  A still picture is one frame.  A path is
 * NULL if there is to be no such file.
 */
GPtrArray *tessera_outputs_frames (const TesseraOutputs *self, const gchar *name);
/* The path of a frame of an animation, counted from 1, even beyond the last. */
gchar     *tessera_outputs_name_frame (const TesseraOutputs *self, const gchar *name, gint frame);
GPtrArray *tessera_outputs_side_files (const TesseraOutputs *self, const gchar *name);

/* Fails if a file would take the place of one that the batch reads or writes. */
gboolean tessera_outputs_check (const TesseraOutputs *self,
                                const TesseraChain   *chain,
                                const GPtrArray      *inputs,
                                const TesseraPages   *pages,
                                gint                  band,
                                GError              **error);

/* Makes the folders, and fails if they cannot be written to. */
gboolean tessera_outputs_make_folders (const TesseraOutputs *self, GError **error);
/* Makes the folder that `path` is in.  NULL is no path. */
gboolean tessera_make_folder_for (const gchar *path, GError **error);
