/* The arguments of a batch, for the procedure, its dialog and the command. */
#pragma once

#include "job/filter.h"

typedef struct
{
  gint     filter;
  gchar   *options, *input, *output, *csv;
  gboolean recursive, overwrite;
  gchar   *resize, *resize_result;
  gint     resize_method;
  gchar   *shard;
  gint     convert, convert_result;
  gchar   *pages;
  gint     band, jobs;
  gchar   *preset;
  gint     format, csv_style;
} TesseraBatchSettings;

const TesseraSchema *tessera_batch_schema (void);

/* The name that one of its parameters has on the command line, or NULL if it is
 * no option there.
 */
const gchar *tessera_batch_option_name (const TesseraParam *param);

/* The chosen filter, or an error if there is none. */
const TesseraFilter *tessera_batch_get_filter (const TesseraBatchSettings *self, GError **error);

/* Whether a filter's parameter means something in a batch, and is not one of the batch's own. */
gboolean tessera_batch_takes (const TesseraFilter *filter, const TesseraParam *param);
/* A few of a filter's defaults are others in a batch. */
TesseraSettings *tessera_batch_defaults_of (const TesseraFilter *filter);
/* Those defaults of the chosen filter, and then the preset.  NULL on an error. */
TesseraSettings *tessera_batch_load_preset (const TesseraBatchSettings *self, GError **error);
/* The same, and then the options. */
TesseraSettings *tessera_batch_get_filter_settings (const TesseraBatchSettings *self,
                                                    GError                    **error);

/* `index` counts from 0.  With no shard given, it is 0 of 1. */
gboolean tessera_batch_get_shard (const TesseraBatchSettings *self,
                                  guint                      *index,
                                  guint                      *count,
                                  GError                    **error);

/* Settings of the resample filter for use before the filter, or `after`
 * it.  They are left NULL if none is asked for.
 */
gboolean tessera_batch_get_resampling (const TesseraBatchSettings *self,
                                       gboolean                    after,
                                       TesseraSettings           **resampling,
                                       GError                    **error);
