/* A filter's settings under a name: shipped, or kept in a small text file.
 *
 * The file has a line name=value for its format, for the filter, and for each setting that has an
 * effect.  It has no scale, since that belongs to a picture.
 */
#pragma once

#include "job/filter.h"

#define TESSERA_PRESET_ENDING ".preset"

/* The names of the user's own, in order. */
GStrv tessera_presets_list (const TesseraFilter *filter);

/* `name` is that of one of the user's, or else of a shipped one, or a file's
 * path.  All the settings that a preset can hold are replaced; on an error, none is.
 */
gboolean tessera_preset_load (const TesseraFilter *filter,
                              const gchar         *name,
                              TesseraSettings     *settings,
                              GError             **error);

/* Where the user's preset of that name is kept, or NULL if it can be no name. */
gchar   *tessera_preset_get_path (const TesseraFilter *filter, const gchar *name, GError **error);
gboolean tessera_preset_save (const TesseraFilter   *filter,
                              const TesseraSettings *settings,
                              const gchar           *path,
                              GError               **error);
