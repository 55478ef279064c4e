/* Parameters that hold settings of their own, such as a second match.  Each is told in words, and
 * is edited in a window with a form.
 */
#pragma once

#include "gimp/dialog/form.h"

void tessera_nested_editors_build (TesseraForm *form);
