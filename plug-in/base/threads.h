/* How many threads Tessera keeps busy. */
#pragma once

#include <glib.h>

/* The processors that this process may use, or fewer if it has been told so. */
gint tessera_threads_get_limit (void);
/* 0 takes the limit off.  Devices that exist already keep theirs. */
void tessera_threads_set_limit (gint limit);

/* A thread that works on something else than kernels says so, and the built-in
 * path then leaves it a processor.
 */
void tessera_threads_claim (void);
void tessera_threads_release (void);
gint tessera_threads_count_claimed (void);

/* Calls `work` on the indices from `first` up to `end`, in shares of at least `least` that
 * together are all below `n`.  It runs on as many threads as the limit allows.
 */
typedef void (*TesseraShareFunc) (guint first, guint end, gpointer data);

void tessera_threads_share (guint n, guint least, TesseraShareFunc work, gpointer data);
