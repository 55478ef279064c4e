/* Keeps the mnemonics of a window apart.
 *
 * GIMP's own buttons take other letters in each language and version, so no
 * catalogue can avoid them all.  The letter marked in one of our labels is its
 * first choice; where that is taken, or none is marked, it gets another.
 */
#pragma once

#include "gimp/dialog/toolkit.h"

/* Sets the mnemonics of the visible labels in `ours`, which is in a window. */
void tessera_mnemonics_settle (GtkWidget *ours);
