/* Canny's last step: weak ridges become strong where they are joined to a strong one. */
#pragma once

#include "job/job.h"

/* The plane's rows are padded to whole tiles. */
gboolean tessera_link_ridges (TesseraJob *job, const TesseraBitmap *plane, GError **error);
