/* Makes the job's result from the opacity of its lines. */
#pragma once

#include "filters/ink/drawing.h"

/* `drawing` is zeroed for a photograph. */
gboolean tessera_lines_paint (TesseraJob           *job,
                              const TesseraPlane   *opacity,
                              const TesseraDrawing *drawing,
                              GError              **error);
