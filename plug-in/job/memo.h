/* What a filter keeps from one preview to the next, for as long as the source stays the same. */
#pragma once

#include "params/settings.h"

/* It starts zeroed. */
typedef struct
{
  gchar   *key; /* the settings that `data` was worked out for; NULL while it is not complete */
  gpointer data;
  GDestroyNotify free_data;
} TesseraMemo;

/* A text that differs whenever a setting does, apart from those that only `later` steps read. */
gchar *tessera_memo_make_key (const TesseraSettings *settings,
                              const TesseraRect     *area,
                              const gchar *const    *later);

void tessera_memo_clear (TesseraMemo *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraMemo, tessera_memo_clear)
