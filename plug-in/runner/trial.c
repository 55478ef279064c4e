#include "runner/trial.h"

#include <math.h>
#include <string.h>

#include "compute/builtin.h"
#include "compute/history.h"
#include "runner/timings.h"

/* The tile grows from this width until the filter's plan accepts it. */
#define FIRST_WIDTH 77
#define LAST_WIDTH 2500
/* Float pictures agree to this part of their values, and not to the bit. */
#define FLOAT_TOLERANCE 1e-4

typedef struct
{
  TesseraBitmap *result, *matches;
  TesseraResults results;
} Answer;

struct TesseraTrial
{
  TesseraDevice   *device;
  TesseraSettings *settings;
  GBytes          *profile;
  TesseraBitmap   *source, *selection;
  GPtrArray       *tiles; /* of the partners */
  TesseraPartner  *partners;
  TesseraJob       job;
  gboolean         is_planned;
  Answer           given, known;

  GMutex   lock;
  GCond    changed;
  gboolean has_ended, is_left;
  GError  *error;
};

/* Light blobs on a dark ground, with noise, so that every filter has something to find.  The last
 * channel of a picture with alpha, or of a selection, is mostly full.
 */
static TesseraBitmap *
make_tile (const TesseraRect *bounds, TesseraFormat format, gboolean is_selection)
{
  TesseraBitmap    *tile   = tessera_bitmap_new (bounds, format, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  gsize             index  = 0;

  for (gint y = 0; tile && y < bounds->height; y++)
    for (gint x = 0; x < bounds->width; x++)
      for (gint c = 0; c < format.channels; c++)
        {
          gdouble  noise  = g_rand_double (random);
          gboolean covers = is_selection || (format.channels % 2 == 0 && c == format.channels - 1);
          gdouble  fraction = covers
                                  ? fmin (20 * noise, 1)
                                  : 0.35 * noise + (sin (x / 4.0) + sin (y / 3.0) > 0.7 ? 0.65 : 0);

          tessera_set_sample (tile->pixels, format.depth, index++,
                              tessera_to_sample (fraction, format.depth));
        }
  return tile;
}

/* Noise seldom has the colour that is being counted, so a corner is from the picture itself. */
static void
copy_corner (const TesseraJob *job, const TesseraBitmap *tile)
{
  const TesseraRect *area   = &job->source.area;
  gint               width  = MIN (tile->surface.bounds.width / 3, area->width);
  gint               height = MIN (tile->surface.bounds.height / 3, area->height);

  if (width > 0 && height > 0)
    job->source.pixels->read (job->source.pixels, &(TesseraRect){ area->x, area->y, width, height },
                              tile->pixels, tile->stride);
}

static gboolean
make_answer (const TesseraJob *real, const TesseraJob *job, Answer *answer)
{
  TesseraRect bounds = tessera_job_get_result_format (job, &job->source.encoding, FALSE).bounds;

  if (real->result.pixels)
    answer->result = tessera_bitmap_new (&bounds, real->result.pixels->format, NULL);
  if (real->matches)
    answer->matches = tessera_bitmap_new (&job->source.area, real->matches->format, NULL);
  return ! answer->result == ! real->result.pixels && ! answer->matches == ! real->matches;
}

/* Each gets a tile in its own format, since that decides which variants of the kernels are used. */
static void
make_partners (TesseraTrial *self, const TesseraJob *real, const TesseraRect *bounds)
{
  self->job.partners = self->partners = g_new0 (TesseraPartner, self->job.plan.n_partners);
  self->tiles = g_ptr_array_new_with_free_func ((GDestroyNotify) tessera_bitmap_free);
  for (guint i = 0; real->partners && i < self->job.plan.n_partners; i++)
    {
      const TesseraPartner *given = &real->partners[i];
      TesseraBitmap *tile = given->pixels ? make_tile (bounds, given->pixels->format, FALSE) : NULL;

      if (! tile)
        continue;
      g_ptr_array_add (self->tiles, tile);
      self->partners[i]
          = (TesseraPartner){ &tile->surface, tessera_encoding_new (tile->surface.format, NULL) };
      self->partners[i].encoding.white = given->encoding.white;
      tessera_encoding_find_space (&self->partners[i].encoding);
    }
}

/* Plans can ask GIMP for a palette, which only the caller's thread may do. */
static gboolean
plan (TesseraTrial *self, const TesseraJob *real)
{
  TesseraJob *job = &self->job;

  for (gint width = FIRST_WIDTH; width < LAST_WIDTH; width = 2 * width + 1)
    {
      TesseraRect bounds = { 0, 0, width, width * 3 / 4 };

      job->source.area = bounds;
      if (real->selected.width > 0)
        {
          job->layer       = bounds;
          job->source.area = job->selected = (TesseraRect){ 3, 2, width * 3 / 4, width / 2 };
        }
      if (! tessera_job_plan (job, NULL))
        continue;
      self->source = make_tile (&bounds, real->source.pixels->format, FALSE);
      if (real->source.selection)
        self->selection = make_tile (&bounds, real->source.selection->format, TRUE);
      if (! self->source || ! self->selection != ! real->source.selection)
        return FALSE;
      copy_corner (real, self->source);
      make_partners (self, real, &bounds);
      job->source.stands_for = tessera_job_pixels (real) / tessera_job_pixels (job);
      job->source.pixels     = &self->source->surface;
      job->source.selection  = self->selection ? &self->selection->surface : NULL;
      return make_answer (real, job, &self->given) && make_answer (real, job, &self->known);
    }
  return FALSE;
}

static gboolean
run_on (TesseraTrial *self, TesseraDevice *device, Answer *answer, GError **error)
{
  TesseraJob *job = &self->job;

  job->source.device = device;
  job->result.pixels = answer->result ? &answer->result->surface : NULL;
  job->matches       = answer->matches ? &answer->matches->surface : NULL;
  if (! tessera_device_open (device, error) || ! tessera_job_run (job, error))
    return FALSE;
  answer->results = tessera_results_steal (&job->results);
  return TRUE;
}

static gboolean
are_close (gdouble a, gdouble b)
{
  return ! (fabs (a - b) > FLOAT_TOLERANCE * fmax (fabs (b), 1)) && isnan (a) == isnan (b);
}

static gboolean
bitmaps_agree (const TesseraBitmap *a, const TesseraBitmap *b)
{
  gsize size = a ? a->stride * a->surface.bounds.height : 0;

  if (size == 0 || a->surface.format.depth < 32)
    return size == 0 || memcmp (a->pixels, b->pixels, size) == 0;
  for (gsize i = 0; i < size / sizeof (gfloat); i++)
    if (! are_close (((const gfloat *) a->pixels)[i], ((const gfloat *) b->pixels)[i]))
      return FALSE;
  return TRUE;
}

static gboolean
figures_agree (const TesseraTrial *self)
{
  const TesseraResults *a = &self->given.results, *b = &self->known.results;
  gboolean              agree = a->files->len == b->files->len;

  for (const TesseraParam *value = self->job.filter->returns.params; value && value->name; value++)
    if (value->type == TESSERA_PARAM_DOUBLE)
      agree &= are_close (TESSERA_VALUE (gdouble, a->returns, value),
                          TESSERA_VALUE (gdouble, b->returns, value));
    else if (value->type == TESSERA_PARAM_INT)
      agree &= TESSERA_VALUE (gint, a->returns, value) == TESSERA_VALUE (gint, b->returns, value);
  if (tessera_source_depth (&self->job.source) == 32)
    return agree;
  for (guint i = 0; i < a->tables->len; i++)
    agree &= tessera_rows_equal (a->tables->pdata[i], b->tables->pdata[i]);
  for (guint i = 0; agree && i < a->files->len; i++)
    agree = tessera_output_files_equal (a->files->pdata[i], b->files->pdata[i]);
  return agree;
}

/* If no tile suits the settings, there is nothing to compare, and the device passes. */
static gboolean
compare (TesseraTrial *self, GError **error)
{
  g_autoptr (TesseraDevice) builtin = tessera_builtin_new ();
  g_autoptr (GError)        problem = NULL;
  TesseraDevice            *device  = self->device;
  g_autofree gchar         *verdict = NULL;

  if (! self->is_planned || ! run_on (self, builtin, &self->known, NULL))
    return TRUE;
  device->only_tried = FALSE;
  while (! run_on (self, device, &self->given, &problem) && problem->code == TESSERA_ERROR_UNTRIED)
    {
      g_clear_error (&problem);
      g_clear_error (&device->error);
    }
  /* A failure that the driver reports may be temporary, so it is not recorded. */
  if (device->error)
    return tessera_device_check (device, error);
  if (! problem && bitmaps_agree (self->given.result, self->known.result)
      && bitmaps_agree (self->given.matches, self->known.matches) && figures_agree (self))
    {
      tessera_device_mark_tried (device);
      tessera_timings_note_compiled (self->job.filter);
      return TRUE;
    }
  verdict = g_strdup_printf (_ ("%s gave wrong answers in its self-test."), device->name);
  tessera_history_set_fault (device, verdict);
  return tessera_fail_with (error, TESSERA_ERROR_DEVICE, "%s", verdict);
}

static gpointer
run_trial (gpointer data)
{
  g_autoptr (TesseraTrial) self = data;

  compare (self, &self->error);
  g_mutex_lock (&self->lock);
  self->has_ended = TRUE;
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
  return NULL;
}

TesseraTrial *
tessera_trial_start (const TesseraJob *job, TesseraDevice *device)
{
  TesseraTrial *self = g_atomic_rc_box_new0 (TesseraTrial);

  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->device   = device;
  self->settings = tessera_settings_copy (job->settings);
  self->profile  = job->source.encoding.profile ? g_bytes_ref (job->source.encoding.profile) : NULL;
  self->job      = (TesseraJob){ job->filter,
                                 self->settings,
                                 job->resources,
                                 .source.encoding = job->source.encoding,
                                 .in_batch        = job->in_batch,
                                 .page            = job->page,
                                 .scales          = { job->scales.own, job->scales.resolution },
                                 .result          = job->result,
                                 .takes_path      = job->takes_path,
                                 .preview.shrink  = job->preview.shrink > 0 };
  tessera_encoding_find_space (&self->job.source.encoding);
  if (job->filter->trial)
    tessera_settings_parse (self->settings, job->filter->trial, NULL);
  self->is_planned = plan (self, job);
  g_thread_unref (g_thread_new ("tessera-trial", run_trial, g_atomic_rc_box_acquire (self)));
  return self;
}

gboolean
tessera_trial_wait (TesseraTrial *self, gdouble seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 end = g_get_monotonic_time () + (gint64) (fmin (seconds, G_MAXINT) * G_USEC_PER_SEC);

  while (! self->has_ended && g_cond_wait_until (&self->changed, &self->lock, end))
    continue;
  return self->has_ended;
}

gboolean
tessera_trial_finish (TesseraTrial *self, GError **error)
{
  if (self->error)
    g_propagate_error (error, g_error_copy (self->error));
  return ! self->error;
}

gboolean
tessera_trial_leave (TesseraTrial *self)
{
  self->is_left = TRUE;

  return g_atomic_int_get (&self->device->compiled) > 0;
}

static void
answer_clear (Answer *self)
{
  tessera_bitmap_free (self->result);
  tessera_bitmap_free (self->matches);
  tessera_results_clear (&self->results);
}

static void
trial_clear (gpointer data)
{
  TesseraTrial *self = data;

  if (self->is_left)
    tessera_device_free (self->device);
  answer_clear (&self->given);
  answer_clear (&self->known);
  tessera_job_clear (&self->job);
  tessera_bitmap_free (self->source);
  tessera_bitmap_free (self->selection);
  g_clear_pointer (&self->tiles, g_ptr_array_unref);
  g_free (self->partners);
  tessera_settings_free (self->settings);
  g_clear_pointer (&self->profile, g_bytes_unref);
  g_clear_error (&self->error);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
}

void
tessera_trial_unref (TesseraTrial *self)
{
  g_atomic_rc_box_release_full (self, trial_clear);
}

gboolean
tessera_self_test (TesseraDevice *device, GError **error)
{
  const TesseraSurface source = { .format = { 8, 3 } }, result = { .format = { 8, 4 } };

  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    if ((*filter)->self_test)
      {
        g_autoptr (TesseraSettings) settings = tessera_settings_new (&(*filter)->schema);
        g_autoptr (TesseraTrial)    trial    = NULL;

        tessera_settings_parse (settings, (*filter)->self_test, NULL);
        trial = tessera_trial_start (
            &(TesseraJob){ *filter, settings,
                           .source
                           = { &source, .encoding = tessera_encoding_new (source.format, NULL) },
                           .result = { &result } },
            device);
        tessera_trial_wait (trial, INFINITY);
        if (! tessera_trial_finish (trial, error))
          return FALSE;
      }
  return TRUE;
}
