/* What plug-in-tessera-set-scale does in both GIMPs. */
#pragma once

#include "gimp/dialog/window.h"
#include "gimp/version.h"
#include "params/returns.h"

#define TESSERA_SET_SCALE_LABEL N_ ("Set Sca_le...")
#define TESSERA_SET_SCALE_TITLE N_ ("Set Scale")
#define TESSERA_SET_SCALE_BLURB \
  N_ ("Calibrate the image from a ruler or another known length in it")

extern const TesseraSchema tessera_set_scale_schema, tessera_set_scale_returns;

/* Shows the dialog first, unless `call` is NULL.  Returns NULL on an error. */
TesseraReturns *tessera_set_scale (const TesseraCall *call,
                                   TesseraHandle      image,
                                   TesseraSettings   *settings,
                                   GError           **error);
