/* The field of a number, and its slider. */
#pragma once

#include "gimp/dialog/control.h"

/* Adds them to the control's row. */
void tessera_number_control_build (TesseraControl *self);
/* `text` is the number as an options string has it. */
void tessera_number_control_show (const TesseraControl *self, const gchar *text);
