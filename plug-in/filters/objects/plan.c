/* What the texts `intensity`, `part`, `keep` and `positive` ask for. */
#include "filters/objects/objects.h"

#include <string.h>

#include "job/edits.h"
#include "match/kinds.h"

#define LONGEST_NAME 40

static void
free_plan (gpointer data)
{
  TesseraObjectPlan *self = data;

  g_array_unref (self->intensities);
  g_clear_pointer (&self->keep, g_array_unref);
  g_clear_pointer (&self->positive, g_array_unref);
  g_clear_pointer (&self->edits, g_array_unref);
  for (gint i = 0; i < TESSERA_N_OBJECT_TABLES; i++)
    {
      g_clear_pointer (&self->columns[i], g_array_unref);
      g_clear_pointer (&self->shown[i], g_ptr_array_unref);
    }
  g_free (self);
}

/* It becomes part of a header, and of conditions. */
static gboolean
check_name (const TesseraObjectPlan *self, const gchar *name, GError **error)
{
  if (! g_regex_match_simple ("^[\\pL\\pN][\\pL\\pN_-]{0," G_STRINGIFY (LONGEST_NAME) "}\\z", name,
                              0, 0))
    return tessera_refuse (
        error,
        _ ("'%s' cannot start the name of a column. Use a short word of letters, digits, '_' and '-'."),
        name);
  for (guint i = 0; i < self->intensities->len; i++)
    if (g_ascii_strcasecmp (name, g_array_index (self->intensities, TesseraIntensityPlan, i).name)
        == 0)
      return tessera_refuse (error, _ ("The name '%s' is given twice."), name);
  return TRUE;
}

static gboolean
add_intensity (TesseraObjectPlan *self, TesseraJob *job, const gchar *word, GError **error)
{
  g_autofree gchar    *name      = g_strndup (word, strcspn (word, "="));
  const gchar         *text      = word + strlen (name);
  TesseraIntensityPlan intensity = { g_intern_string (name) };

  if (! *text++)
    return tessera_refuse (error, _ ("'%s' is not of the form NAME=CHANNEL, such as gfp=green."),
                           word);
  intensity.zone = g_str_has_prefix (text, "ring:")     ? TESSERA_ZONE_RING
                   : g_str_has_prefix (text, "inside:") ? TESSERA_ZONE_INSIDE
                                                        : TESSERA_ZONE_GROWN;
  if (intensity.zone == TESSERA_ZONE_RING
      && ((const TesseraObjectSettings *) job->settings)->grow == 0)
    return tessera_refuse (
        error, _ ("'%s' needs the option 'grow', which sets the width of the ring."), word);
  if (! check_name (self, name, error)
      || ! tessera_job_plan_channel (job, text + (intensity.zone ? strcspn (text, ":") + 1 : 0),
                                     &intensity.channel, error))
    return FALSE;
  g_array_append_val (self->intensities, intensity);
  return TRUE;
}

static gboolean
plan_intensities (TesseraObjectPlan *self, TesseraJob *job, const gchar *text, GError **error)
{
  g_auto (GStrv) words = tessera_options_split (text, error);

  for (GStrv word = words; words && *word; word++)
    if (! add_intensity (self, job, *word, error))
      return FALSE;
  return words != NULL;
}

static gboolean
plan_part (TesseraObjectPlan *self, TesseraJob *job, GError **error)
{
  const TesseraChannelMatch  *given   = tessera_job_get_options (job, "part");
  g_autoptr (TesseraSettings) plain   = NULL;
  TesseraReading              reading = job->plan.reading;

  if (! given)
    return TRUE;
  self->has_part = TRUE;
  self->part     = given->match;
  if (tessera_text_names_partner (given->measure))
    {
      if (! tessera_job_plan_channel (job, given->measure, &self->part_channel, error))
        return FALSE;
      self->part.measure = self->part_channel.measure;
      if (! tessera_match_get_kind (&self->part)->has_levels)
        return tessera_refuse (error, _ ("'%s' needs a threshold or a range of levels."),
                               given->measure);
    }
  else if (tessera_settings_set (plain = tessera_settings_new (&tessera_match_schema), "measure",
                                 given->measure, error))
    self->part.measure = ((const TesseraMatch *) plain)->measure;
  else
    return FALSE;
  if (! tessera_job_plan_match (job, &self->part, error))
    return FALSE;
  /* How another picture is read is no reason to read the source in another way. */
  job->plan.reading = self->part_channel.text ? reading : job->plan.reading;
  return TRUE;
}

/* A test of a column that is always empty would silently hold for no object. */
static GArray *
plan_tests (const TesseraObjectPlan     *self,
            const TesseraObjectSettings *settings,
            gboolean                     sets_positive,
            GError                     **error)
{
  const TesseraTable *table = &self->tables[TESSERA_TABLE_OBJECTS];
  g_autoptr (GArray)  tests
      = tessera_row_tests_parse (sets_positive ? settings->positive : settings->keep, table, error);

  for (guint i = 0; tests && i < tests->len; i++)
    {
      const TesseraColumn *column
          = &table->columns[g_array_index (tests, TesseraRowTest, i).column];
      const gchar *name = column->name;

      if (g_str_has_prefix (name, "part_") && ! self->has_part
          && g_strv_contains (TESSERA_LIST ("count", "percent", "objects"),
                              name + strlen ("part_")))
        tessera_refuse (error, _ ("The column '%s' is empty unless the option 'part' is given."),
                        name);
      else if (settings->match.match == MATCH_LABELS
               && g_strv_contains (TESSERA_LIST ("mean", "color"), name))
        tessera_refuse (
            error,
            _ ("The column '%s' is empty for a label mask. To measure a channel, give the option 'intensity'."),
            name);
      else if (sets_positive && g_str_equal (name, "positive"))
        tessera_refuse (error, _ ("The column 'positive' cannot depend on itself."));
      else if (g_str_equal (name, "edited"))
        tessera_refuse (error, _ ("No condition can depend on the column 'edited'."));
      else if (tessera_column_is_in_unit (column) && tessera_unit_is_auto (settings->scale.unit))
        tessera_refuse (
            error,
            _ ("A limit on '%s' needs a unit that is the same for every picture, which unit=auto is not."),
            name);
      else
        continue;
      return NULL;
    }
  return g_steal_pointer (&tests);
}

static gboolean
blame (const gchar *name, GError **error)
{
  g_prefix_error (error, _ ("In '%s': "), name);
  return FALSE;
}

gboolean
tessera_objects_plan_measures (TesseraJob *job, GError **error)
{
  const TesseraObjectSettings *settings = job->settings;
  TesseraObjectPlan           *self     = g_new0 (TesseraObjectPlan, 1);

  job->plan.data      = self;
  job->plan.free_data = free_plan;
  self->intensities   = g_array_new (FALSE, FALSE, sizeof (TesseraIntensityPlan));
  if (! plan_intensities (self, job, settings->intensity, error))
    return blame ("intensity", error);
  if (! plan_part (self, job, error))
    return blame ("part", error);
  tessera_objects_plan_tables (self, settings);
  job->plan.tables = self->tables;
  self->keep       = plan_tests (self, settings, FALSE, error);
  if (! self->keep)
    return blame ("keep", error);
  self->positive = plan_tests (self, settings, TRUE, error);
  if (! self->positive)
    return blame ("positive", error);
  self->edits = tessera_edits_parse (settings->edits, error);
  return self->edits || blame (TESSERA_EDITS, error);
}

gboolean
tessera_objects_look_around_them (const TesseraJob *job)
{
  return ((const TesseraObjectSettings *) job->settings)->grow > 0
         || ((const TesseraObjectPlan *) job->plan.data)->intensities->len > 0;
}
