/* What a table or a result records of how it was made. */
#pragma once

#include "job/job.h"

/* Longer settings stand only in the first of a picture's rows.  A long list of
 * colours would otherwise make a table grow with its square.
 */
#define TESSERA_LONGEST_REPEATED_SETTINGS 1000

/* What is recorded beside the settings that change a figure. */
typedef enum
{
  TESSERA_RECORD_DRAWING  = 1, /* those that change only the picture */
  TESSERA_RECORD_IMAGE    = 2, /* those that concern an open image */
  TESSERA_RECORD_PLACES   = 4, /* where the results go */
  TESSERA_RECORD_NO_SCALE = 8, /* but not the scale, which belongs to one picture */
  TESSERA_RECORD_NO_EDITS = 16 /* nor corrections, which do too */
} TesseraRecordFlags;

/* Whether it is more than where results go, or are computed. */
gboolean tessera_param_is_recorded (const TesseraParam *param);
/* A copy in which all that is not recorded, or has no effect, is the default. */
TesseraSettings *tessera_settings_reduce (const TesseraSettings *settings,
                                          TesseraRecordFlags     flags);

/* The value of a parameter, or NULL if it is not recorded or has no effect.  Defaults count too,
 * also within an options string, so that what is stored keeps its meaning if they change.
 */
gchar *tessera_settings_get_recorded (const TesseraSettings *settings,
                                      const TesseraParam    *param,
                                      TesseraRecordFlags     flags);
/* An options string of all those values. */
gchar *tessera_settings_describe (const TesseraSettings *settings, TesseraRecordFlags flags);

/* Whether two settings of one schema give the same figures. */
gboolean tessera_settings_measure_alike (const TesseraSettings *one, const TesseraSettings *other);

/* A copy of a planned job's settings, in which a name has given way to what it stood for. */
TesseraSettings *tessera_job_resolve_settings (const TesseraJob *job);

gchar *tessera_cell_page (const TesseraJob *job, const TesseraColumn *column);
gchar *tessera_cell_selection (const TesseraJob *job, const TesseraColumn *column);
gchar *tessera_cell_version (const TesseraJob *job, const TesseraColumn *column);
gchar *tessera_cell_options (const TesseraJob *job, const TesseraColumn *column);

/* Every table has these three, by which a batch knows its own rows. */
/* clang-format off */
#define TESSERA_PAGE_COLUMN { "page", TESSERA_COLUMN_PAGE, .setting = tessera_cell_page }
#define TESSERA_PROVENANCE_COLUMNS                                       \
  { "version", TESSERA_COLUMN_VERSION, .setting = tessera_cell_version }, \
  { "settings", TESSERA_COLUMN_OPTIONS, .setting = tessera_cell_options }

/* The bounds of what was measured, if that was a selection. */
#define TESSERA_SELECTION_COLUMN { "selection", TESSERA_COLUMN_SETTING, .setting = tessera_cell_selection }
/* clang-format on */
