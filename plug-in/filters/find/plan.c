/* Reads a search's example or model, and refuses what cannot be searched for. */
#include <math.h>

#include "compute/builtin.h"
#include "files/npy.h"
#include "files/pictures/picture-file.h"
#include "files/pictures/profile.h"
#include "files/region-file.h"
#include "filters/find/find.h"
#include "job/job.h"

#define EXAMPLE_MAX_SCALE 1.25
#define LARGEST_WINDOW 1024
/* An example that is longer, for its width, is a line: it fits anywhere along another. */
#define MOST_ELONGATED 20

TesseraScoreRange
tessera_find_get_scores (const TesseraFindSettings *settings)
{
  TesseraScoreRange range = *settings->model_file ? (TesseraScoreRange){ 0, -0.5, 2 }
                                                  : (TesseraScoreRange){ 0.6, 0.3, 1 };

  if (settings->min_score != TESSERA_OPEN_END)
    range.least = settings->min_score;
  return range;
}

static void
free_plan (gpointer data)
{
  TesseraFindPlan *self = data;

  tessera_raster_clear (&self->example);
  g_clear_pointer (&self->model, g_array_unref);
  g_free (self);
}

static gboolean
parse_window (const gchar *text, gint *width, gint *height)
{
  guint sides[2];

  if (! tessera_parse_pair (text, TESSERA_TIMES, sides))
    return FALSE;
  *width = (gint) sides[0], *height = (gint) sides[1];
  return MIN (*width, *height) >= USUAL_CELL * USUAL_BLOCK
         && MAX (*width, *height) <= LARGEST_WINDOW && *width % USUAL_CELL == 0
         && *height % USUAL_CELL == 0;
}

static gboolean
read_model (TesseraFindPlan *self, const TesseraFindSettings *settings, GError **error)
{
  g_autofree gchar *name = g_filename_display_name (settings->model_file);
  gint              width, height, weights;

  if (! parse_window (settings->window, &width, &height))
    return tessera_refuse (
        error,
        _ ("The window must be like 64x128, with sides that are multiples of 8 from 16 to %d, not '%s'."),
        LARGEST_WINDOW, settings->window);
  self->search.window = tessera_window_of_model (width, height);
  weights             = tessera_window_count_weights (&self->search.window);
  self->model         = tessera_npy_read_vector (settings->model_file, error);
  if (! self->model)
    return FALSE;
  if (self->model->len != (guint) weights + 1)
    return tessera_refuse (
        error,
        _ ("The model '%s' has %u numbers, and a window of %dx%d needs %d weights and then the bias."),
        name, self->model->len, width, height, weights);
  for (guint i = 0; i < self->model->len; i++)
    if (! (fabs (g_array_index (self->model, gdouble, i)) < TESSERA_OPEN_END))
      return tessera_refuse (
          error, _ ("Number %u of the model '%s' is too large, or is not a number."), i + 1, name);
  return TRUE;
}

static gboolean
read_example (TesseraRaster *example, const gchar *path, GError **error)
{
  g_auto (TesseraContents) contents = { 0 };
  g_autoptr (GError)       problem  = NULL;
  g_autofree gchar        *name     = g_filename_display_name (path);

  if (tessera_contents_read (&contents, path, &problem) && contents.type == TESSERA_FILE_OTHER)
    tessera_fail (&problem, _ ("It is not a PNG, JPEG or TIFF file."));
  if (problem
      || ! tessera_picture_read (path, contents.type,
                                 &g_array_index (contents.pages, TesseraPage, 0),
                                 &(TesseraReadOptions){ 0 }, example, &problem))
    return tessera_refuse (error, _ ("The example '%s' cannot be used. %s"), name,
                           problem->message);
  tessera_raster_apply_curve (example, FALSE);
  return TRUE;
}

/* A flat or damaged example is refused here, so that a batch does not fail once for each picture.
 */
static gboolean
check_example (const TesseraFindPlan *self, GError **error)
{
  const TesseraSurface     *example = tessera_raster_get_surface (&self->example);
  const TesseraStream      *stream  = self->example.stream;
  g_autoptr (TesseraDevice) device  = tessera_builtin_new ();
  g_auto (TesseraPattern)   pattern = { 0 };
  g_autoptr (GError)        problem = NULL;

  if (! tessera_example_is_cut_out (example) && tessera_device_open (device, &problem))
    tessera_pattern_from_picture (&pattern, &self->search.window, example, device, &problem);
  if (stream && stream->error)
    return tessera_refuse (error, "%s", stream->error->message);
  return ! problem || tessera_refuse (error, "%s", problem->message);
}

static gboolean
take_example (TesseraFindPlan *self, TesseraJob *job, GError **error)
{
  const TesseraFindSettings *settings = job->settings;
  const TesseraRect         *box      = &job->selected;

  if (*settings->example_file)
    {
      if (! read_example (&self->example, settings->example_file, error))
        return FALSE;
      box = &tessera_raster_get_surface (&self->example)->bounds;
    }
  else if (box->width > 0)
    tessera_job_take_whole_layer (job);
  else
    return tessera_refuse (
        error, job->in_batch ? _ ("Give an example-file or a model-file to say what to find.")
                             : _ ("Select one of the things to find, or give an example file."));

  if (MIN (box->width, box->height) < TESSERA_LEAST_EXAMPLE)
    return tessera_refuse (
        error, _ ("The example is too small: it has %dx%d pixels, and needs %d along each side."),
        box->width, box->height, TESSERA_LEAST_EXAMPLE);
  if (MAX (box->width, box->height) > MOST_ELONGATED * MIN (box->width, box->height))
    return tessera_refuse (
        error,
        _ ("The example has %dx%d pixels, and may be at most %d times as long as it is wide."),
        box->width, box->height, MOST_ELONGATED);
  self->search.window = tessera_window_of_example (box->width, box->height, job->plan.whole_layer,
                                                   settings->rotate);
  /* The example then finds itself exactly, as do copies of it in a picture that it is cut from. */
  self->search.anchor = (TesseraPoint){ box->x + box->width / 2.0, box->y + box->height / 2.0 };
  if (job->plan.whole_layer)
    self->search.anchor = (TesseraPoint){ self->search.anchor.x - job->source.area.x,
                                          self->search.anchor.y - job->source.area.y };
  return ! *settings->example_file || check_example (self, error);
}

static gboolean
check_area (const TesseraJob *job, const TesseraSearch *search, GError **error)
{
  const TesseraRect *area = &job->source.area;

  if (! tessera_job_check_pixels (job, TESSERA_MOST_SEARCHED_PIXELS, error))
    return FALSE;
  if (job->plan.work > 0 && MIN (area->width, area->height) > 1)
    return TRUE;
  return tessera_fail (
      error,
      search->for_model
          ? _ (
              "The model's window of %.0fx%.0f pixels is larger than the %dx%d that are searched, even at min-scale.")
          : _ (
              "The example of %.0fx%.0f pixels is larger than the %dx%d that are searched, even at min-scale."),
      search->window.width, search->window.height, area->width, area->height);
}

gboolean
tessera_find_plan (TesseraJob *job, GError **error)
{
  const TesseraFindSettings *settings = job->settings;
  TesseraFindPlan           *self     = g_new0 (TesseraFindPlan, 1);
  TesseraSearch             *search   = &self->search;

  job->plan.data      = self;
  job->plan.free_data = free_plan;
  search->for_model   = *settings->model_file != '\0';
  search->min_scale   = settings->min_scale;
  search->max_scale   = settings->max_scale == TESSERA_OPEN_END && ! search->for_model
                            ? fmax (EXAMPLE_MAX_SCALE, settings->min_scale)
                            : fmin (settings->max_scale, TESSERA_LONGEST_SIDE);
  if (search->for_model && *settings->example_file)
    return tessera_refuse (error, _ ("Give an example-file or a model-file, not both."));
  if (search->min_scale > search->max_scale)
    return tessera_fail_reversed ("min-scale", "max-scale", error);
  if (! (search->for_model ? read_model (self, settings, error) : take_example (self, job, error)))
    return FALSE;

  search->area      = job->source.area;
  job->plan.work    = tessera_search_estimate (search);
  job->plan.selects = settings->select;
  job->plan.rereads = job->plan.is_check_picture = settings->backdrop == BACKDROP_PICTURE;
  job->plan.previews_hue                         = TRUE;
  job->plan.needs_hue                            = settings->backdrop != BACKDROP_NONE;
  tessera_plan_backdrop (&job->plan, settings->backdrop);
  return tessera_job_plan_regions (job, &settings->regions, error)
         && tessera_job_plan_region_file (job, settings->regions.file, error)
         && check_area (job, search, error);
}
