/* Corrections by hand, as the parameter `edits` holds them.  docs/correcting.md defines them. */
#pragma once

#include "params/settings.h"

#define TESSERA_EDITS "edits"
/* As its value, this keeps a batch from taking the corrections that a file has stored. */
#define TESSERA_NO_EDITS "none"
#define TESSERA_MOST_EDITS 10000

typedef enum
{
  TESSERA_EDIT_ADD,
  TESSERA_EDIT_REMOVE,
  TESSERA_EDIT_JOIN,
  TESSERA_EDIT_CUT
} TesseraEditKind;

/* For the first two kinds, `to` is the same as `from`. */
typedef struct
{
  TesseraEditKind kind;
  TesseraPoint    from, to;
} TesseraEdit;

/* Returns the TesseraEdit, or NULL on an error. */
GArray *tessera_edits_parse (const gchar *text, GError **error);
gchar  *tessera_edits_to_text (const GArray *edits);
gchar  *tessera_edit_to_text (const TesseraEdit *edit);

/* The text that the settings hold.  It is NULL for a filter that cannot be corrected. */
const gchar *tessera_settings_get_edits (const TesseraSettings *settings);
/* Whether they hold at least one. */
gboolean tessera_settings_have_edits (const TesseraSettings *settings);
/* Multiplies each place by `factor`, and then adds `shift`. */
void
tessera_settings_move_edits (TesseraSettings *settings, TesseraPoint factor, TesseraPoint shift);
