/* Random Walk: a button that draws a new seed. */
#include "gimp/dialog/custom/custom.h"

static void
draw_seed (TesseraForm *form)
{
  TESSERA_NAMED_VALUE (gint, form->settings, "seed") = g_random_int_range (0, G_MAXINT);
  tessera_form_changed (form);
}

static void
build (TesseraDialog *dialog)
{
  tessera_form_add_button (dialog->form, "seed", _ ("_New Seed"), _ ("Try another walk"),
                           G_CALLBACK (draw_seed), dialog->form);
}

const TesseraCustom tessera_walk_custom = { .filter = "walk", .build = build };
