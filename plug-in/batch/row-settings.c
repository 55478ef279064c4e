#include "batch/row-settings.h"

#include <math.h>
#include <string.h>

#include "base/paths.h"
#include "files/migrations.h"
#include "job/edits.h"
#include "job/provenance.h"
#include "params/input-files.h"

struct TesseraRowSettings
{
  const gchar     *folder;
  TesseraSettings *settings;
  TesseraRows     *none;    /* no rows, but the cells that this run's settings decide */
  GHashTable      *files;   /* the paths of the run's input files, by their identities */
  GHashTable      *answers; /* for each options string that has been seen */
};

gchar *
tessera_name_file_from (const gchar *path, const gchar *folder)
{
  g_autofree gchar *absolute = tessera_path_to_absolute (path);
  g_autofree gchar *relative
      = g_path_is_absolute (path) ? NULL : tessera_path_from_folder (folder, absolute);

  return tessera_path_to_text (relative ? relative : absolute);
}

gchar *
tessera_describe_settings_from (const TesseraJob *prototype, const gchar *folder)
{
  g_autoptr (TesseraSettings) settings = tessera_job_resolve_settings (prototype);

  tessera_settings_visit_input_files (settings, (TesseraInputFileFunc) tessera_name_file_from,
                                      (gpointer) folder);
  return tessera_settings_describe (settings, 0);
}

gchar *
tessera_add_edits_of_rows (const gchar       *options,
                           const TesseraJob  *prototype,
                           const TesseraRows *rows)
{
  const gchar                *given = tessera_settings_get_edits (prototype->settings);
  GString                    *text  = g_string_new (options);
  g_autoptr (TesseraSettings) used
      = given && ! *given ? tessera_settings_new (&prototype->filter->schema) : NULL;

  if (used
      && tessera_settings_parse (used,
                                 rows->settings->pdata[tessera_table_find_column_of_type (
                                     rows->table, TESSERA_COLUMN_OPTIONS)],
                                 NULL)
      && tessera_settings_have_edits (used))
    tessera_options_append (text, tessera_settings_find (used, TESSERA_EDITS),
                            tessera_settings_get_edits (used));
  return g_string_free (text, FALSE);
}

static gchar *
note_file (const gchar *path, gpointer files)
{
  gchar *identity = tessera_file_identity (path);

  if (identity)
    g_hash_table_insert (files, identity, g_strdup (path));
  return NULL;
}

TesseraRowSettings *
tessera_row_settings_new (const TesseraTable *table,
                          const TesseraJob   *prototype,
                          const gchar        *folder)
{
  TesseraRowSettings self
      = { folder, tessera_job_resolve_settings (prototype), tessera_rows_new (table, prototype),
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };

  tessera_settings_visit_input_files (self.settings, note_file, self.files);
  return g_memdup2 (&self, sizeof self);
}

void
tessera_row_settings_free (TesseraRowSettings *self)
{
  tessera_settings_free (self->settings);
  tessera_rows_free (self->none);
  g_hash_table_unref (self->files);
  g_hash_table_unref (self->answers);
  g_free (self);
}

/* The run's own path of the file that a table names from its folder, if it reads that file. */
static gchar *
find_our_path (const gchar *text, gpointer data)
{
  const TesseraRowSettings *self  = data;
  g_autofree gchar         *named = tessera_path_from_text (self->folder, text),
                   *identity      = tessera_file_identity (named);

  return identity ? g_strdup (g_hash_table_lookup (self->files, identity)) : NULL;
}

typedef enum
{
  FORMAT_2,
  BEFORE_CHOICES,
  PRESENT
} Age;

/* Settings are compared, and not their texts, since a later release may have more to name. */
static gboolean
is_our_options_string (const TesseraRowSettings *self, const gchar *options, Age age)
{
  const TesseraSchema        *schema = tessera_settings_get_schema (self->settings);
  g_autoptr (TesseraSettings) stored = tessera_settings_new (schema);
  g_autoptr (GPtrArray)       given  = g_ptr_array_new ();

  if (! tessera_settings_parse_given (stored, options, given, NULL))
    return FALSE;
  /* A row has the corrections that came with its file, which a run does not name. */
  if (tessera_settings_have_edits (stored) && ! *tessera_settings_get_edits (self->settings))
    tessera_settings_set (stored, TESSERA_EDITS, "", NULL);
  /* Format 2 has the path as it was typed. */
  if (age == FORMAT_2)
    tessera_settings_visit_input_files (stored, find_our_path,
                                        &(TesseraRowSettings){ ".", .files = self->files });
  tessera_settings_visit_input_files (stored, find_our_path, (gpointer) self);
  if (age == FORMAT_2)
    return tessera_format_2_is_same_call (stored, given, self->settings);
  return tessera_settings_measure_alike (stored, self->settings)
         || (age == BEFORE_CHOICES
             && tessera_was_same_call_before_choices (stored, self->settings));
}

static gboolean
recall_or_compare (TesseraRowSettings *self, const gchar *options, Age age)
{
  g_autofree gchar *key = g_strdup_printf ("%d%s", age, options);
  gpointer          answer;

  if (! g_hash_table_lookup_extended (self->answers, key, NULL, &answer))
    {
      answer = GINT_TO_POINTER (is_our_options_string (self, options, age));
      g_hash_table_insert (self->answers, g_steal_pointer (&key), answer);
    }
  return GPOINTER_TO_INT (answer);
}

/* Truth values are not compared, since a spreadsheet saves them in its own language. */
static gboolean
is_same_cell (const gchar *ours, const gchar *theirs, const TesseraCsvDialect *dialect)
{
  gchar  *end;
  gdouble number = g_ascii_strtod (ours, &end), found, step;

  if (*ours && ! *end)
    return tessera_csv_parse_number (theirs, dialect, &found, &step)
           && fabs (found - number) <= 1e-9 * fabs (number);
  return g_strv_contains (TESSERA_LIST ("true", "false"), ours)
         || g_ascii_strcasecmp (ours, theirs) == 0;
}

/* Whether the row has figures, and this run's value in each column that holds one setting. */
static gboolean
has_our_columns (const TesseraRowSettings *self, const TesseraLayout *layout, const GArray *fields)
{
  const TesseraColumn *columns     = layout->table->columns;
  gboolean             has_figures = FALSE;

  for (gint i = 0; columns[i].name; i++)
    {
      gint              place = tessera_layout_find (layout, i);
      g_autofree gchar *cell  = tessera_csv_get_word (fields, place);

      has_figures |= ! columns[i].setting && *cell;
      if (columns[i].type == TESSERA_COLUMN_SETTING && place >= 0
          && ! is_same_cell (self->none->settings->pdata[i], cell, &layout->dialect))
        return FALSE;
    }
  return has_figures;
}

TesseraClaim
tessera_row_settings_claim (TesseraRowSettings  *self,
                            const TesseraLayout *layout,
                            const GArray        *fields)
{
  guint column = tessera_table_find_column_of_type (layout->table, TESSERA_COLUMN_OPTIONS);
  g_autofree gchar *options
      = tessera_csv_get_word (fields, tessera_layout_find (layout, (gint) column));
  Age age = tessera_row_is_of_format_2 (layout, fields)      ? FORMAT_2
            : tessera_row_is_before_choices (layout, fields) ? BEFORE_CHOICES
                                                             : PRESENT;

  if (*options)
    return recall_or_compare (self, options, age) ? TESSERA_CLAIM_SURE : TESSERA_CLAIM_NONE;
  if (! has_our_columns (self, layout, fields))
    return TESSERA_CLAIM_NONE;
  /* In format 2, an empty cell stands for all the defaults, or for a long text in an earlier row.
   */
  if (age == FORMAT_2
      && strlen (self->none->settings->pdata[column]) <= TESSERA_LONGEST_REPEATED_SETTINGS)
    return recall_or_compare (self, "", age) ? TESSERA_CLAIM_SURE : TESSERA_CLAIM_NONE;
  return tessera_format_1_may_be_same_call (layout, fields, self->settings) ? TESSERA_CLAIM_MAYBE
                                                                            : TESSERA_CLAIM_NONE;
}
