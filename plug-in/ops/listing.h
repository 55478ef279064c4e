/* Lists whose length only a kernel knows.  label.h says how such a kernel is launched. */
#pragma once

#include "job/job.h"
#include "kernels/labels/label.h"

/* A list of this many of the largest entries still fits one buffer. */
#define TESSERA_LONGEST_LIST 50000000

/* Runs that one item takes. */
gint tessera_runs_each (const TesseraDevice *device);

/* The first launch.  Returns where each item's entries start, and after that the length of the
 * list.  Entry 0 is left free.  It is also the launch's BUFFER_STARTS.
 */
TesseraBuffer *tessera_listing_count (TesseraJob *job, TesseraLaunch *launch, GError **error);

guint32 tessera_listing_get_length (const TesseraBuffer *starts);
