#include "files/migrations.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "base/paths.h"
#include "job/provenance.h"
#include "job/scale.h"
#include "params/condition.h"

/* The filters' defaults in 1.1.0, where they were others than today's. */
static const gchar *const old_defaults[][2] = { { "threshold", "otsu" }, { "most", "1000" } };

/* Arguments that format 1 did not know, and for which it has no column. */
static const gchar *const newer_than_format_1[] = { "within", "invert", "convention" };

/* Names in `options` each argument whose default has changed, if it has an effect and is not named
 * yet.  It gets its old default, or today's.
 */
static gchar *
pin (const TesseraSchema *schema, const gchar *options, gboolean as_old)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (schema);
  g_autoptr (GPtrArray)       given    = g_ptr_array_new ();
  GString                    *pinned   = g_string_new (options);

  if (*options && tessera_settings_parse_given (settings, options, given, NULL)
      && tessera_settings_imply (settings, given, NULL))
    for (gsize i = 0; i < G_N_ELEMENTS (old_defaults); i++)
      {
        const TesseraParam *param = tessera_schema_find (schema, old_defaults[i][0]);

        if (param && ! g_ptr_array_find (given, param, NULL)
            && tessera_condition_holds (param->when, settings))
          tessera_options_append (pinned, param, as_old ? old_defaults[i][1] : param->initial);
      }
  return g_string_free (pinned, FALSE);
}

static void
pin_all (TesseraSettings *settings, gboolean as_old)
{
  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    if (param->type == TESSERA_PARAM_OPTIONS)
      {
        g_autofree gchar *pinned
            = pin (param->schema, TESSERA_VALUE (gchar *, settings, param), as_old);

        tessera_settings_set (settings, param->name, pinned, NULL);
      }
}

void
tessera_pin_stored_options (TesseraSettings *settings)
{
  pin_all (settings, FALSE);
}

void
tessera_migrate_stored_options (TesseraSettings *settings)
{
  pin_all (settings, TRUE);
}

void
tessera_migrate_settings (TesseraSettings *settings, const GPtrArray *given)
{
  for (gsize i = 0; i < G_N_ELEMENTS (old_defaults); i++)
    {
      const TesseraParam *param = tessera_settings_find (settings, old_defaults[i][0]);

      if (param && ! g_ptr_array_find ((GPtrArray *) given, param, NULL)
          && tessera_condition_holds (param->when, settings))
        tessera_settings_set (settings, param->name, old_defaults[i][1], NULL);
    }
  tessera_migrate_stored_options (settings);
}

gchar *
tessera_migrate_options (const TesseraSchema *schema, const gchar *options)
{
  g_autoptr (TesseraSettings) stored = tessera_settings_new (schema), meant = NULL;
  g_autoptr (GPtrArray)       given = g_ptr_array_new ();
  GString                    *text  = g_string_new (options);

  if (! tessera_settings_parse_given (stored, options, given, NULL))
    return g_string_free (text, FALSE);
  meant = tessera_settings_copy (stored);
  tessera_migrate_settings (meant, given);
  for (const TesseraParam *param = schema->params; param->name; param++)
    {
      g_autofree gchar *was   = tessera_settings_get (stored, param),
                       *value = tessera_settings_get (meant, param);

      if (strcmp (was, value) != 0)
        tessera_options_append (text, param, value);
    }
  return g_string_free (text, FALSE);
}

static gchar *
get_named (const TesseraLayout *layout, const GArray *fields, const gchar *name)
{
  return tessera_csv_get_word (fields, tessera_layout_find_named (layout, name));
}

gboolean
tessera_row_is_of_format_2 (const TesseraLayout *layout, const GArray *fields)
{
  g_autofree gchar *version = get_named (layout, fields, "version");
  g_autofree gchar *record
      = tessera_csv_get_word (fields, tessera_layout_find (layout, TESSERA_COLUMN_OF_RECORD));
  g_autofree gchar *options = get_named (layout, fields, "settings");

  /* A German spreadsheet takes 1.1.0 for a date, and saves it as 01.01.00. */
  return tessera_layout_find_named (layout, "settings") >= 0
         && (*version ? g_regex_match_simple ("^0?1\\.0?1\\.(0|00|2000)$", version, 0, 0)
                      : *options && ! *record);
}

gboolean
tessera_format_2_is_same_call (const TesseraSettings *stored,
                               const GPtrArray       *given,
                               const TesseraSettings *settings)
{
  g_autoptr (TesseraSettings) ours  = tessera_settings_copy (settings);
  g_autoptr (TesseraSettings) meant = tessera_settings_copy (stored);

  /* 1.1.0 took the resolution without being asked. */
  if (tessera_settings_take_resolution (ours))
    tessera_settings_set (ours, "pixel-size", "", NULL);
  tessera_migrate_settings (meant, given);
  return tessera_settings_measure_alike (stored, ours)
         || tessera_settings_measure_alike (meant, ours);
}

gboolean
tessera_row_is_before_choices (const TesseraLayout *layout, const GArray *fields)
{
  g_autofree gchar *version = get_named (layout, fields, "version");

  return g_regex_match_simple ("^0?1\\.0?2\\.", version, 0, 0);
}

gboolean
tessera_was_same_call_before_choices (const TesseraSettings *stored,
                                      const TesseraSettings *settings)
{
  g_autoptr (TesseraSettings) then = tessera_settings_copy (settings);

  tessera_settings_set (then, "keep-holes", "false", NULL);
  for (const TesseraParam *param = tessera_settings_get_schema (then)->params; param->name; param++)
    if (param->plain && tessera_settings_is_default (then, param))
      tessera_settings_set (then, param->name, param->plain, NULL);
  return tessera_settings_measure_alike (stored, then);
}

static gboolean
is_round (gdouble number, gdouble step, gdouble slack)
{
  return fabs (number - round (number / step) * step) <= slack;
}

gboolean
tessera_format_1_may_be_same_call (const TesseraLayout   *layout,
                                   const GArray          *fields,
                                   const TesseraSettings *settings)
{
  g_autofree gchar *across = get_named (layout, fields, "pixels_per_cm_x");
  g_autofree gchar *down   = get_named (layout, fields, "pixels_per_cm_y");
  g_autofree gchar *unit   = get_named (layout, fields, "unit");
  g_autofree gchar *page   = get_named (layout, fields, "page");
  TesseraScale      given  = tessera_settings_get_scale (settings);
  gdouble           x, step;

  /* A later row has lost its settings in a spreadsheet, and its figures alone can tell. */
  if (*unit || *page)
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (newer_than_format_1); i++)
    {
      const TesseraParam *param = tessera_settings_find (settings, newer_than_format_1[i]);

      if (param && ! tessera_settings_is_default (settings, param))
        return FALSE;
    }
  if (! tessera_csv_parse_number (across, &layout->dialect, &x, &step))
    return TRUE;
  if (given.origin == TESSERA_SCALE_ARGUMENT)
    return fabs (given.x - x) <= MAX (step / 2, 1e-6 * x);
  /* The row does not say whether its scale was an argument.  One that was typed has few decimals,
   * and is seldom a whole number of pixels to the inch.
   */
  return ! g_str_equal (across, down) || ! is_round (x, 1e-3, 1e-9)
         || is_round (x * TESSERA_CM_PER_INCH, 1, 0.02);
}

gboolean
tessera_format_1_may_have_own_scale (const TesseraLayout *layout,
                                     const GArray        *fields,
                                     const TesseraRows   *rows)
{
  g_autofree gchar *across = get_named (layout, fields, "pixels_per_cm_x"),
                   *down   = get_named (layout, fields, "pixels_per_cm_y");
  g_autofree gchar *origin = get_named (layout, fields, "scale_from");
  gdouble           x, step, ratio;

  if (*origin || rows->rows->len == 0 || ! g_str_equal (across, down)
      || ! tessera_csv_parse_number (across, &layout->dialect, &x, &step)
      || is_round (x * TESSERA_CM_PER_INCH, 1, 0.02))
    return FALSE;
  /* 1.0.0 took ImageJ's pixels to the micrometre, or to another unit, for pixels to the inch. */
  ratio = tessera_rows_get_number (rows, 0,
                                   tessera_table_find_column (rows->table, "pixels_per_cm_x"))
          / x;
  return ! (fabs (ratio - 1) < 1e-4 || is_round (log10 (ratio / TESSERA_CM_PER_INCH), 1, 1e-4));
}

void
tessera_migrate_drop_hidden_records (const gchar *table_path)
{
  g_autofree gchar *real   = tessera_path_to_real (table_path);
  g_autofree gchar *hidden = tessera_hidden_sibling (real, ".tessera-records");

  g_unlink (hidden);
}

/* Those of the four measuring filters, in English, German and French. */
gboolean
tessera_is_name_of_earlier_result (const gchar *name)
{
  return g_regex_match_simple (
      "^(Objects|Objekte|Objets.): \\d+, (with|mit|avec) \\d"
      "|^(Found|Gefunden|Trouvés.): \\d+( #\\d+)?$"
      "|: \\d+ (of \\d+ pixels|von \\d+ Pixeln|pixels sur \\d+)(,| in| dans) \\d",
      name, 0, 0);
}
