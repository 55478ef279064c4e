/* The command's options, from the declarations, for --help, the manual page and completion. */
#pragma once

#include "batch/settings.h"

#define TESSERA_DEVICES_HELP "List and test the devices to compute on"

/* The options that only the command has. */
extern const TesseraSchema tessera_command_switches;

typedef struct
{
  const TesseraParam *param;
  const gchar        *name;
  const gchar        *usage; /* such as "--cell N" */
  const gchar        *description;
} TesseraOption;

typedef void (*TesseraOptionFunc) (const TesseraOption *option);

void tessera_help_each_filter_option (const TesseraFilter *filter, TesseraOptionFunc func);
/* Those that apply to `filter`, or all if it is NULL. */
void tessera_help_each_batch_option (const TesseraFilter *filter, TesseraOptionFunc func);

/* For one filter, or for the command as a whole if it is NULL. */
void tessera_help_print (const TesseraFilter *filter);
