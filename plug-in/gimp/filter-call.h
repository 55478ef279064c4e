/* What a filter's procedure does, whether a script or a menu has called it. */
#pragma once

#include "gimp/call.h"

gboolean tessera_filter_call (TesseraCall *call, GError **error);
