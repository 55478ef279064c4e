/* All that is known of what earlier releases stored.  The rest of the code knows only today's
 * formats.
 *
 * 1.0.0 wrote tables of format 1, which have no options string.  1.1.0 wrote tables of format 2 and
 * presets of format 1, which leave out each argument that had its default then.  1.2 wrote
 * today's formats, but had fixed defaults for what is now chosen from the picture.
 */
#pragma once

#include "files/tables/table-layout.h"

/* Gives settings that were read from a preset of format 1 the meaning that they had.  `given` holds
 * the TesseraParam that it names.
 */
void tessera_migrate_settings (TesseraSettings *settings, const GPtrArray *given);

/* GIMP stores an options string as it was typed, with no sign of the release.  So today's is stored
 * with each argument named whose default has changed, and one that lacks any is an earlier
 * release's. These two are for all the options strings among some settings: before they are stored,
 * and after they are read.
 */
void tessera_pin_stored_options (TesseraSettings *settings);
void tessera_migrate_stored_options (TesseraSettings *settings);

/* The same for a batch's stored options, which are those of a filter with that schema. */
gchar *tessera_migrate_options (const TesseraSchema *schema, const gchar *options);

/* Whether a row's `settings` cell is one that leaves out defaults. */
gboolean tessera_row_is_of_format_2 (const TesseraLayout *layout, const GArray *fields);
/* Whether such a cell, which has been read as `stored`, is that of a call with these settings.  The
 * call may be the very same, or have taken the changelog's steps for the defaults that have
 * changed.
 */
gboolean tessera_format_2_is_same_call (const TesseraSettings *stored,
                                        const GPtrArray       *given,
                                        const TesseraSettings *settings);
/* Whether a row is of 1.2, whose defaults were the plain values of what is now chosen from the
 * picture.
 */
gboolean tessera_row_is_before_choices (const TesseraLayout *layout, const GArray *fields);
/* Whether such a row's settings are those that a call with these had then. */
gboolean tessera_was_same_call_before_choices (const TesseraSettings *stored,
                                               const TesseraSettings *settings);
/* Whether a row with no `settings` may have been made with these, as far as its scale tells. */
gboolean tessera_format_1_may_be_same_call (const TesseraLayout   *layout,
                                            const GArray          *fields,
                                            const TesseraSettings *settings);
/* Whether such a row's scale may have been an argument of its own, so that `rows` must not replace
 * it. */
gboolean tessera_format_1_may_have_own_scale (const TesseraLayout *layout,
                                              const GArray        *fields,
                                              const TesseraRows   *rows);

/* A table of format 2 had a hidden file with its records.  Its rows are checked by measuring again
 * instead, since those records would mark as current figures that 1.1.0 got wrong.
 */
void tessera_migrate_drop_hidden_records (const gchar *table_path);

/* Up to 1.1.0, only its name shows that a layer is the result of a measurement. */
gboolean tessera_is_name_of_earlier_result (const gchar *name);
