/* Reads the command line, and finds what is wrong with it. */
#pragma once

#include "batch/settings.h"

typedef enum
{
  TESSERA_ACTION_BATCH,
  TESSERA_ACTION_DEVICES,
  TESSERA_ACTION_HELP,
  TESSERA_ACTION_VERSION
} TesseraAction;

typedef struct
{
  TesseraAction         action;
  const TesseraFilter  *filter;
  TesseraBatchSettings *batch;
  GPtrArray            *given;  /* the TesseraParam of the filter's options */
  TesseraSettings      *values; /* which they have */
  GPtrArray            *paths;
  gboolean              needs_data; /* a palette or a gradient of GIMP's may be named */
  gboolean              names_side_file;
  gboolean              quiet, verbose;
} TesseraArguments;

/* `words` follow the program's name. */
gboolean tessera_arguments_parse (TesseraArguments *self, GStrv words, GError **error);
/* The preset, with the options that were given beside it.  NULL on an error. */
TesseraSettings *tessera_arguments_get_filter_settings (const TesseraArguments *self,
                                                        GError                **error);
void             tessera_arguments_clear (TesseraArguments *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraArguments, tessera_arguments_clear)
