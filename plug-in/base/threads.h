/* How many threads Tessera keeps busy. */
#pragma once

#include <glib.h>

/* The processors that this process may use, or fewer if it has been told so. */
gint tessera_threads_get_limit (void);
/* 0 takes the limit off.  Devices that exist already keep theirs. */
void tessera_threads_set_limit (gint limit);

/* A thread that has a picture of its own says so, and the others then leave it a processor. */
void tessera_threads_claim (void);
void tessera_threads_release (void);
/* How many threads the caller may keep busy, itself included.  Those that have claimed a processor
 * share the ones that are left over.
 */
gint tessera_threads_count_available (void);

/* Works on the indices from `first` up to `end`. */
typedef void (*TesseraShareFunc) (gint first, gint end, gpointer data);

/* Shares the indices below `n` out among at most that many threads, the caller's among them. */
void tessera_threads_share (gint n, gint threads, TesseraShareFunc work, gpointer data);
