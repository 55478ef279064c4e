/* The command's options as the declarations give them, for --help and the
 * manual page.
 */
#pragma once

#include "batch/settings.h"

/* `usage` is such as "--cell N". */
typedef void (*TesseraOptionFunc) (const gchar *usage, const gchar *description);

void tessera_help_each_filter_option (const TesseraFilter *filter, TesseraOptionFunc func);
/* Those that apply to `filter`, or all if it is NULL. */
void tessera_help_each_batch_option (const TesseraFilter *filter, TesseraOptionFunc func);

/* For one filter, or for the command as a whole if it is NULL. */
void tessera_help_print (const TesseraFilter *filter);
