/* The files that settings name to be read, also those within an options string. */
#pragma once

#include "params/settings.h"

/* Returns the text that is to stand for a path, or NULL to leave it. */
typedef gchar *(*TesseraInputFileFunc) (const gchar *path, gpointer data);

void tessera_settings_visit_input_files (TesseraSettings     *settings,
                                         TesseraInputFileFunc visit,
                                         gpointer             data);
