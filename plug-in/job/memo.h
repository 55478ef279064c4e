/* What a filter keeps from one preview to the next, for as long as the source stays the same. */
#pragma once

#include <glib.h>

/* It starts zeroed. */
typedef struct
{
  gchar   *key; /* the settings that `data` was worked out for; NULL while it is not complete */
  gpointer data;
  GDestroyNotify free_data;
} TesseraMemo;

void tessera_memo_clear (TesseraMemo *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraMemo, tessera_memo_clear)
