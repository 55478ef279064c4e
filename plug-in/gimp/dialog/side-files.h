/* Side files in a filter's dialog.  Their paths stay with the image that they were typed for, and
 * no file is replaced unasked.
 */
#pragma once

#include "gimp/dialog/form.h"
#include "gimp/version.h"
#include "job/filter.h"

void tessera_side_files_recall (const TesseraFilter *filter,
                                TesseraSettings     *settings,
                                TesseraHandle        image);
void tessera_side_files_keep (const TesseraFilter   *filter,
                              const TesseraSettings *settings,
                              TesseraHandle          image);
/* Makes OK ask first.  It must come before the window runs. */
void tessera_side_files_guard (GtkWidget *window, TesseraForm *form);
