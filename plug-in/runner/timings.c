#include "runner/timings.h"

#include <math.h>

#include "base/threads.h"
#include "compute/history.h"

/* Until it has been measured, this is how long a GPU's driver takes to start. */
#define START_SECONDS 0.4
/* No GPU starts in time for shorter work, so nothing is looked up for that. */
#define LEAST_SECONDS 0.1
/* Speed grows as this power of the processors, many of which share a core. */
#define SCALING 0.8
/* A plan's estimate may be off by this factor. */
#define DOUBT 3
/* Times that differ by less than this factor count as the same. */
#define NOISE 1.15

static gchar *
key_of (const TesseraFilter *filter, gdouble work, gboolean on_gpu)
{
  return g_strdup_printf ("%s %d %s %d", filter->name, ilogb (work) >> 1,
                          on_gpu ? "gpu" : "builtin", tessera_threads_get_limit ());
}

/* 0 if no such job has been timed. */
static gdouble
recall_seconds (const TesseraFilter *filter, gdouble work, gboolean on_gpu)
{
  g_autofree gchar *key = key_of (filter, work, on_gpu);

  return work * tessera_history_get_number (key, 0);
}

static gdouble
estimate (gdouble work)
{
  return work / pow (tessera_threads_get_limit (), SCALING);
}

gboolean
tessera_timings_is_heavy (gdouble work)
{
  return estimate (work) >= LEAST_SECONDS;
}

gdouble
tessera_timings_expect (const TesseraFilter *filter, gdouble work)
{
  gdouble measured = recall_seconds (filter, work, FALSE);

  return measured > 0 ? measured : estimate (work);
}

gboolean
tessera_timings_favors_gpu (const TesseraFilter *filter, gdouble work, guint jobs, gboolean is_open)
{
  gdouble builtin, gpu, start;

  if (! is_open && ! tessera_timings_is_heavy (work * jobs))
    return FALSE;
  builtin = tessera_timings_expect (filter, work) * jobs;
  gpu     = recall_seconds (filter, work, TRUE) * jobs;
  start   = is_open ? 0 : tessera_history_get_number ("start", START_SECONDS);
  if (builtin < tessera_history_get_number (filter->name, 0))
    return FALSE;
  /* A GPU that turns out to be weak must not have cost much. */
  if (gpu == 0)
    return builtin >= DOUBT * start;
  /* Unless the GPU clearly beats the estimate, the built-in path is timed once. */
  return (start + gpu) * (recall_seconds (filter, work, FALSE) > 0 ? 1 : DOUBT) < builtin;
}

void
tessera_timings_note_job (const TesseraFilter *filter,
                          gdouble              work,
                          gboolean             on_gpu,
                          gdouble              seconds)
{
  g_autofree gchar *key   = key_of (filter, work, on_gpu);
  gdouble           known = recall_seconds (filter, work, on_gpu);

  if (work > 0 && (seconds > known * NOISE || known > seconds * NOISE))
    tessera_history_set_number (key, (known > 0 ? sqrt (known * seconds) : seconds) / work);
}

gdouble
tessera_timings_allow_start (void)
{
  return NOISE * tessera_history_get_number ("start", 0);
}

void
tessera_timings_note_start (gdouble seconds)
{
  tessera_history_set_number ("start", seconds);
}

void
tessera_timings_note_compiling (const TesseraFilter *filter, gdouble seconds)
{
  tessera_history_set_number (filter->name, 2 * seconds);
}

void
tessera_timings_note_compiled (const TesseraFilter *filter)
{
  tessera_history_set_number (filter->name, 0);
}
