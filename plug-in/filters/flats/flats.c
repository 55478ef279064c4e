/* plug-in-tessera-flats: a layer to go under line art, with one colour for each of its regions. */
#include "files/pictures/picture-file.h"
#include "filters/flats/dabs.h"
#include "job/job.h"
#include "ops/drawing.h"
#include "ops/tone.h"

enum
{
  COLORS_RANDOM,
  COLORS_HINTS
};

typedef struct
{
  TesseraCommon common;
  gint          gap, min_size, colors;
  gchar        *hints_layer, *hints_file;
} Settings;

typedef struct
{
  gdouble regions, gap, min_size;
} Returns;

static const TesseraChoice colorings[] = {
  [COLORS_RANDOM] = { "random", N_ ("Random") },
  [COLORS_HINTS]  = { "hints", N_ ("From my dabs of color") },
  { NULL },
};

#define FOR_HINTS .when = "colors=hints", .implies = "colors=hints"

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "gap", TESSERA_PARAM_INT, offsetof (Settings, gap), "0",
    N_ ("Widest _gap"), N_ ("Gaps in the lines are closed up to this many pixels. With 0 (auto), the size is chosen from the picture."),
    0, 1000, .slider = 100, .zero_is_auto = TRUE },
  { "min-size", TESSERA_PARAM_INT, offsetof (Settings, min_size), "auto",
    N_ ("_Minimum size"), N_ ("A region with fewer pixels than this is joined to a neighboring region"),
    0, TESSERA_MOST_FLATTED_PIXELS, TESSERA_MAY_BE_AUTO, .slider = 2000 },
  { "colors", TESSERA_PARAM_CHOICE, offsetof (Settings, colors), "random",
    N_ ("Co_lors"), N_ ("Give each region a color of its own, or the color of a dab that you have painted in it"),
    .choices = colorings },
  { "hints-layer", TESSERA_PARAM_STRING, offsetof (Settings, hints_layer), "",
    N_ ("Layer with the dabs"), N_ ("The name of a transparent layer with a dab of color in each part of the drawing"),
    FOR_HINTS, .image_only = TRUE },
  { "hints-file", TESSERA_PARAM_INPUT_FILE, offsetof (Settings, hints_file), "",
    N_ ("File with the dabs"), N_ ("A PNG or TIFF file of the drawing's size with the dabs, in place of a layer"),
    FOR_HINTS },
  { NULL },
};

static const TesseraParam returns[] = {
  { "regions", TESSERA_PARAM_DOUBLE, offsetof (Returns, regions), .blurb = N_ ("The number of regions") },
  { "used-gap", TESSERA_PARAM_DOUBLE, offsetof (Returns, gap), .blurb = N_ ("The widest gap, as it was given or chosen") },
  { "used-min-size", TESSERA_PARAM_DOUBLE, offsetof (Returns, min_size), .blurb = N_ ("The minimum size, as it was given or chosen") },
  { NULL },
};
/* clang-format on */

/* A line of any colour counts, and so does a faint one, which would still be seen over the flats.
 */
static const TesseraLifting lifting = { TONE_DARKEST, .strength = 60, .softness = 50 };

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  gboolean        by_hints = settings->colors == COLORS_HINTS;

  job->plan.needs_hue = job->plan.fills_range = job->plan.goes_under = TRUE;
  job->plan.work = tessera_job_pixels (job) * 12e-9;
  if (by_hints && ! *settings->hints_layer == ! *settings->hints_file)
    return tessera_refuse (
        error, _ ("Give either 'hints-layer' or 'hints-file', with the dabs of color."));
  return tessera_job_check_pixels (job, TESSERA_MOST_FLATTED_PIXELS, error)
         && (! by_hints || ! *settings->hints_layer
             || tessera_job_plan_partner (
                 job,
                 &(TesseraPartnerPlan){ TESSERA_PARTNER_LAYER,
                                        .layer          = g_intern_string (settings->hints_layer),
                                        .reading.colors = TRUE },
                 &(guint){ 0 }, error));
}

static gboolean
read_hints_file (TesseraDabs *dabs, const TesseraJob *job, const gchar *path, GError **error)
{
  g_auto (TesseraRaster) raster  = { 0 };
  const TesseraRect     *drawing = &job->source.pixels->bounds;
  const TesseraSurface  *picture;

  if (! tessera_picture_read_exact (path, &(TesseraReading){ .colors = TRUE }, &raster, error))
    return FALSE;
  picture = tessera_raster_get_surface (&raster);
  if (picture->bounds.width != drawing->width || picture->bounds.height != drawing->height)
    return tessera_fail (error, _ ("It has %dx%d pixels, and the drawing has %dx%d."),
                         picture->bounds.width, picture->bounds.height, drawing->width,
                         drawing->height);
  tessera_dabs_read (dabs, picture, &raster.encoding, &job->source.area);
  return ! raster.stream || ! raster.stream->error
         || tessera_fail (error, "%s", raster.stream->error->message);
}

static gboolean
read_dabs (TesseraDabs *dabs, TesseraJob *job, GError **error)
{
  const Settings   *settings = job->settings;
  g_autofree gchar *name     = g_filename_display_name (settings->hints_file);

  if (*settings->hints_layer && ! job->partners)
    return tessera_fail (
        error,
        _ ("The layer '%s' needs an image that is open in GIMP. For files, give hints-file."),
        settings->hints_layer);
  if (*settings->hints_layer)
    tessera_dabs_read (dabs, job->partners->pixels, &job->partners->encoding, &job->source.area);
  else if (! read_hints_file (dabs, job, settings->hints_file, error))
    {
      g_prefix_error (error, _ ("The hints-file '%s' cannot be used. "), name);
      return FALSE;
    }
  if (dabs->pixels.pieces == 0)
    tessera_notices_add (&job->notices, GENERAL,
                         N_ ("There are no dabs of color, so all regions are white."));
  return TRUE;
}

static gdouble
find_inked_share (const TesseraLineArt *lines)
{
  gsize n = (gsize) lines->width * lines->height, inked = 0;

  for (gsize i = 0; i < n; i++)
    inked += lines->opacity[i] >= TESSERA_LEAST_LINE;
  return (gdouble) inked / (gdouble) n;
}

/* It takes ownership of the plane, which is NULL after an error. */
static gboolean
fetch (TesseraLineArt *lines, TesseraPlane *plane, const TesseraSource *source, GError **error)
{
  if (plane)
    *lines = tessera_line_art_fetch (plane, &plane);
  return plane && tessera_source_check (source, 0.05, error);
}

/* Where the lines are all that is opaque, their opacity tells them best, whatever their colour.
 * Otherwise there is paper, or parts are filled, and the lines are lifted off that.
 */
static gboolean
read_lines (TesseraLineArt *lines, TesseraJob *job, GError **error)
{
  TesseraSource  source = job->source;
  TesseraLineArt opaque = { 0 };
  gdouble        share  = 1, lifted;

  source.selection = NULL;
  if (source.pixels->format.channels % 2 == 0)
    {
      if (! fetch (&opaque, tessera_tone_read (&source, TONE_OPACITY, 0.05, error), &source, error))
        return FALSE;
      share = find_inked_share (&opaque);
    }
  if (! fetch (lines, tessera_drawing_lift (&source, &lifting, NULL, error), &source, error))
    return FALSE;
  lifted = find_inked_share (lines);
  job->results.has_opaque_source
      = ! opaque.opacity || (share > 2 * lifted && (lifted > 0 || share > 0.5));
  if (! job->results.has_opaque_source)
    *lines = opaque;
  return TRUE;
}

/* What a preview keeps.  Its memo's key is that of the regions, and the lines depend on no setting.
 */
typedef struct
{
  TesseraLineArt lines;
  gboolean       has_opaque_source;
  TesseraFlats   regions;
} Memory;

static void
free_memory (gpointer data)
{
  Memory *self = data;

  g_free (self->lines.opacity);
  tessera_flats_clear (&self->regions);
  g_free (self);
}

static gboolean
find_regions (TesseraFlats         *flats,
              const TesseraLineArt *lines,
              const TesseraJob     *job,
              GError              **error)
{
  const Settings *settings = job->settings;

  return tessera_flats_find (flats, &job->source, lines, settings->gap, settings->min_size, error);
}

static gboolean
recall_or_find (TesseraFlats *flats, TesseraLineArt *lines, TesseraJob *job, GError **error)
{
  TesseraMemo      *memo = job->preview.memo;
  Memory           *kept = memo->data;
  g_autofree gchar *key  = tessera_memo_make_key (
       job->settings, &job->source.area, TESSERA_LIST ("colors", "hints-layer", "hints-file"));

  if (! kept)
    {
      if (! read_lines (lines, job, error))
        return FALSE;
      lines->opacity = g_memdup2 (lines->opacity, (gsize) lines->width * lines->height);
      kept  = g_memdup2 (&(Memory){ *lines, job->results.has_opaque_source }, sizeof *kept);
      *memo = (TesseraMemo){ NULL, kept, free_memory };
    }
  *lines                         = kept->lines;
  job->results.has_opaque_source = kept->has_opaque_source;
  if (g_strcmp0 (key, memo->key) != 0)
    {
      g_clear_pointer (&memo->key, g_free);
      tessera_flats_clear (&kept->regions);
      if (! find_regions (&kept->regions, lines, job, error))
        return FALSE;
      memo->key = g_steal_pointer (&key);
    }
  /* Dabs may divide the regions. */
  return tessera_flats_copy (flats, &kept->regions, error);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const Settings       *settings = job->settings;
  g_auto (TesseraDabs)  dabs     = { 0 };
  g_auto (TesseraFlats) flats    = { 0 };
  TesseraLineArt        lines;
  TesseraOverprint      shown = { &lines, { { 0, 0, 0, 1 } } };

  if ((settings->colors == COLORS_HINTS && ! read_dabs (&dabs, job, error))
      || ! (job->preview.memo
                ? recall_or_find (&flats, &lines, job, error)
                : read_lines (&lines, job, error) && find_regions (&flats, &lines, job, error)))
    return FALSE;
  if (settings->colors == COLORS_HINTS)
    tessera_flats_color_by_dabs (&flats, &dabs);
  else
    flats.colors = tessera_contacts_choose_colors (flats.contacts, flats.areas, flats.count);
  *(Returns *) job->results.returns = (Returns){ flats.count, flats.gap, flats.least_area };
  return ! job->result.pixels
         || tessera_flats_paint (&flats, &job->source, &job->result,
                                 job->preview.shrink ? &shown : NULL, error);
}

static gchar *
summarize (const TesseraReturns *given)
{
  const Returns *self = given;

  return g_strdup_printf (_ ("Regions: %.0f. Widest gap: %.0f pixels. Minimum size: %.0f pixels."),
                          self->regions, self->gap, self->min_size);
}

const TesseraFilter tessera_flats = {
  .name  = "flats",
  .label = N_ ("Fl_ats..."),
  .title = N_ ("Flats"),
  .blurb = N_ (
      "Fill each region of line art with a flat color, even where the lines have gaps, for coloring a comic"),
  .group     = TESSERA_GROUP_DRAW,
  .menu      = "Artistic",
  .schema    = { params, sizeof (Settings) },
  .returns   = { returns, sizeof (Returns) },
  .plan      = plan,
  .run       = run,
  .summarize = summarize,
  .example   = "--out flats/ lines/",
  .trial     = "colors=random",
};
