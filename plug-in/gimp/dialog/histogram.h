/* A histogram with two handles, between which it is coloured. */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "ops/histogram.h"

/* Hears where a handle has been dragged to.  An end that is open is infinite. */
typedef void (*TesseraRangeFunc) (gdouble from, gdouble to, gpointer data);

/* Without `dragged`, it has no handles. */
GtkWidget      *
tessera_histogram_view_new (const gchar *tooltip, TesseraRangeFunc dragged, gpointer data);
void tessera_histogram_view_set (GtkWidget              *view,
                                 const TesseraHistogram *histogram,
                                 gdouble                 from,
                                 gdouble                 to);
