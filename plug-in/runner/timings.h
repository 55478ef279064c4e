/* What `auto` expects of the built-in path and of a GPU, and learns from the jobs that it times.
 *
 * Times are kept for each filter, and for each size of job within a factor of four.  `work` is a
 * plan's, and `jobs` says how many like it are to come.
 */
#pragma once

#include "job/filter.h"

/* Whether any GPU could start in time to help with that much work. */
gboolean tessera_timings_is_heavy (gdouble work);
/* Seconds for one such job on the built-in path. */
gdouble  tessera_timings_expect (const TesseraFilter *filter, gdouble work);
gboolean tessera_timings_favors_gpu (const TesseraFilter *filter,
                                     gdouble              work,
                                     guint                jobs,
                                     gboolean             is_open);

void tessera_timings_note_job (const TesseraFilter *filter,
                               gdouble              work,
                               gboolean             on_gpu,
                               gdouble              seconds);
/* What a driver that has started here before may take to do so again; otherwise 0. */
gdouble tessera_timings_allow_start (void);
/* How long it took to list the devices, and to open a GPU. */
void tessera_timings_note_start (gdouble seconds);
/* Notes that jobs of that many seconds were too short for even one kernel to be compiled. */
void tessera_timings_note_compiling (const TesseraFilter *filter, gdouble seconds);
/* Notes that all of the filter's kernels have been compiled. */
void tessera_timings_note_compiled (const TesseraFilter *filter);
