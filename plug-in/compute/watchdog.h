/* Calls a driver on a thread of its own, so that the caller outlives a hang or a crash in it.
 *
 * A thread that has hung or crashed is stopped where it is, for good.  Whatever it was given must
 * not be freed, and no later call in this process is made.
 */
#pragma once

#include <glib.h>

typedef enum
{
  TESSERA_CALL_RETURNED,
  TESSERA_CALL_HUNG,
  TESSERA_CALL_CRASHED,
  TESSERA_CALL_SKIPPED /* an earlier one has hung or crashed */
} TesseraCallEnd;

typedef struct TesseraWatchdog TesseraWatchdog;

TesseraWatchdog *tessera_watchdog_new (void);
void             tessera_watchdog_free (TesseraWatchdog *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraWatchdog, tessera_watchdog_free)

/* TESSERA_DRIVER_TIMEOUT stands in for `seconds`. */
TesseraCallEnd
tessera_watchdog_call (TesseraWatchdog *self, GHookFunc func, gpointer data, gdouble seconds);

/* Lowers the priority of the calls that are under way, and lets the process end in the middle of
 * one.
 */
void tessera_watchdogs_leave_running (void);
