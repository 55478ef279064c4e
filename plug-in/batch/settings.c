#include "batch/settings.h"

#include "files/pictures/result-file.h"
#include "files/presets.h"
#include "filters/resample/resample.h"
#include "params/condition.h"

#define MOST_FILTERS 32
#define AT(member) offsetof (TesseraBatchSettings, member)

/* GIMP 3 puts the default in place of a misspelt choice, so the default must
 * not be a filter.  The filters follow it.
 */
static TesseraChoice filters[MOST_FILTERS + 2] = { { "none", N_ ("Choose a filter") } };

/* clang-format off */
static const TesseraParam params[] = {
  { "filter", TESSERA_PARAM_CHOICE, AT (filter), "none",
    N_ ("_Filter"), N_ ("The filter to run on each picture"), .choices = filters },
  { "options", TESSERA_PARAM_STRING, AT (options), "",
    N_ ("O_ptions"), N_ ("The filter's options as name=value words, with quotes around a value that has spaces") },
  { "input", TESSERA_PARAM_FOLDER, AT (input), "",
    N_ ("_Pictures"), N_ ("A picture, a folder, or a pattern such as scans/*.tif") },
  { "output", TESSERA_PARAM_FOLDER, AT (output), "",
    N_ ("O_utput folder"), N_ ("The folder for the result pictures. Without a folder, no pictures are written.") },
  { "csv", TESSERA_PARAM_TABLE_FILE, AT (csv), "",
    N_ ("CS_V file"), N_ ("The CSV file to which the measurements are added") },
  { "recursive", TESSERA_PARAM_BOOLEAN, AT (recursive), "false",
    N_ ("Include su_bfolders"), N_ ("Also process the pictures in subfolders") },
  { "overwrite", TESSERA_PARAM_BOOLEAN, AT (overwrite), "false",
    N_ ("Over_write results"), N_ ("Replace result pictures and table rows that exist already, instead of keeping them") },
  { "resize", TESSERA_PARAM_STRING, AT (resize), "",
    N_ ("Resi_ze first"), N_ ("Resize each picture to this size before the filter runs, such as 64x128. If one side is 0, the aspect ratio is kept."),
    .advanced = TRUE },
  { "resize-result", TESSERA_PARAM_STRING, AT (resize_result), "",
    N_ ("Resiz_e result"), N_ ("Resize each result to this size, such as 800x0"),
    .advanced = TRUE },
  { "resize-method", TESSERA_PARAM_CHOICE, AT (resize_method), "bilinear",
    N_ ("Resize _method"), N_ ("How pixels are resampled"), .choices = tessera_resample_methods,
    .advanced = TRUE },
  { "shard", TESSERA_PARAM_STRING, AT (shard), "",
    N_ ("Shar_d"), N_ ("Process only one share of the pictures. For example, 2/8 is the second of eight shares."),
    .advanced = TRUE },
  { "convert", TESSERA_PARAM_CHOICE, AT (convert), "keep",
    N_ ("Co_nvert first"), N_ ("Convert each picture to these channels before the filter runs"),
    .choices = tessera_resample_conversions,
    .advanced = TRUE },
  { "convert-result", TESSERA_PARAM_CHOICE, AT (convert_result), "keep",
    N_ ("Conver_t result"), N_ ("Convert each result to these channels"),
    .choices = tessera_resample_conversions,
    .advanced = TRUE },
  { "pages", TESSERA_PARAM_STRING, AT (pages), "all",
    N_ ("Pa_ges"), N_ ("The pages of each TIFF file to process, such as all, 3 or 2-5"),
    .advanced = TRUE },
  { "band", TESSERA_PARAM_INT, AT (band), "0",
    N_ ("B_and"), N_ ("Read only this band or channel of each file, as a gray picture. The first band is 1, and 0 reads the whole picture."), 0, G_MAXUINT16,
    .advanced = TRUE },
  { "jobs", TESSERA_PARAM_INT, AT (jobs), "0",
    N_ ("T_hreads"), N_ ("The maximum number of threads. With 0, all available processors are used."), 0, G_MAXUINT16,
    .advanced = TRUE },
  { "preset", TESSERA_PARAM_INPUT_FILE, AT (preset), "",
    N_ ("Preset"), N_ ("The name or the file of a preset. Options that you also give override those of the preset.") },
  { "format", TESSERA_PARAM_CHOICE, AT (format), "png",
    N_ ("Picture format"), N_ ("The file format of the result pictures"),
    .choices = tessera_result_types, .follows = "overwrite", .advanced = TRUE },
  TESSERA_CSV_STYLE_PARAM_AT (AT (csv_style)),
  { NULL },
};
/* clang-format on */

static const TesseraSchema schema = { params, sizeof (TesseraBatchSettings) };

const TesseraSchema *
tessera_batch_schema (void)
{
  for (gint i = 0; i < MOST_FILTERS && tessera_filters[i] && ! filters[i + 1].name; i++)
    filters[i + 1] = (TesseraChoice){ tessera_filters[i]->name, tessera_filters[i]->title };
  return &schema;
}

const gchar *
tessera_batch_option_name (const TesseraParam *param)
{
  /* A filter may have a parameter that is called what the batch calls its folder. */
  if (param->offset == AT (output))
    return "out";
  return param->offset == AT (filter) || param->offset == AT (options)
                 || param->offset == AT (input)
             ? NULL
             : param->name;
}

const TesseraFilter *
tessera_batch_get_filter (const TesseraBatchSettings *self, GError **error)
{
  g_autofree gchar *names = NULL;

  if (self->filter > 0)
    return tessera_filters[self->filter - 1];
  names = tessera_param_describe_values (
      &(TesseraParam){ .type = TESSERA_PARAM_CHOICE, .choices = filters + 1 });
  tessera_refuse (error, _ ("Choose one of the filters: %s."), names);
  return NULL;
}

gboolean
tessera_batch_takes (const TesseraFilter *filter, const TesseraParam *param)
{
  /* The batch's own arguments name the file of the first table, and the style of all. */
  return ! param->image_only && ! g_str_equal (param->name, TESSERA_CSV_STYLE)
         && ! (filter->tables && g_strcmp0 (param->name, filter->tables->param) == 0);
}

TesseraSettings *
tessera_batch_defaults_of (const TesseraFilter *filter)
{
  TesseraSettings *settings = tessera_settings_new (&filter->schema);

  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    if (param->batch_initial)
      tessera_settings_set (settings, param->name, param->batch_initial, NULL);
  return settings;
}

TesseraSettings *
tessera_batch_load_preset (const TesseraBatchSettings *self, GError **error)
{
  const TesseraFilter        *filter   = tessera_batch_get_filter (self, error);
  g_autoptr (TesseraSettings) settings = filter ? tessera_batch_defaults_of (filter) : NULL;

  return filter && (! *self->preset || tessera_preset_load (filter, self->preset, settings, error))
             ? g_steal_pointer (&settings)
             : NULL;
}

TesseraSettings *
tessera_batch_get_filter_settings (const TesseraBatchSettings *self, GError **error)
{
  g_autoptr (TesseraSettings) settings = tessera_batch_load_preset (self, error);

  return settings && tessera_settings_parse_call (settings, self->options, error)
             ? g_steal_pointer (&settings)
             : NULL;
}

gboolean
tessera_batch_get_shard (const TesseraBatchSettings *self,
                         guint                      *index,
                         guint                      *count,
                         GError                    **error)
{
  guint pair[2] = { 1, 1 };

  if (*self->shard
      && ! (tessera_parse_pair (self->shard, "/", pair) && pair[0] >= 1 && pair[0] <= pair[1]))
    return tessera_refuse (error, _ ("'%s' is not a shard. Eight shards are written 1/8 to 8/8."),
                           self->shard);
  *index = pair[0] - 1;
  *count = pair[1];
  return TRUE;
}

gboolean
tessera_batch_get_resampling (const TesseraBatchSettings *self,
                              gboolean                    after,
                              TesseraSettings           **resampling,
                              GError                    **error)
{
  const gchar *size       = after ? self->resize_result : self->resize;
  gint         conversion = after ? self->convert_result : self->convert;
  guint        sides[2]   = { 0, 0 };

  if (! *size && conversion == 0)
    return TRUE;
  if (*size && ! (tessera_parse_pair (size, TESSERA_TIMES, sides) && (sides[0] || sides[1])))
    return tessera_refuse (
        error, _ ("'%s' is not a size. Write it as 64x128, or as 800x0 to keep the aspect."), size);
  if (! tessera_raster_check_size (sides[0], sides[1], error))
    {
      if (error)
        (*error)->code = TESSERA_ERROR_ARGUMENT;
      return FALSE;
    }
  *resampling = tessera_resample_settings_new ((gint) sides[0], (gint) sides[1],
                                               self->resize_method, conversion);
  return TRUE;
}
