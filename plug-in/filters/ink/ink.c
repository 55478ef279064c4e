/* plug-in-tessera-ink: line art on transparency, from a drawing or a photograph. */
#include <math.h>
#include <string.h>

#include "filters/ink/ink.h"
#include "ops/bridges.h"
#include "ops/flats.h"

static const TesseraChoice sources[] = {
  [TESSERA_SOURCE_DRAWING] = { "drawing", N_ ("A drawing") },
  [TESSERA_SOURCE_PHOTO]   = { "photo", N_ ("A photograph") },
  { NULL },
};

static const TesseraChoice channels[] = {
  [TONE_LUMA]     = { "luma", N_ ("Luma") },
  [TONE_RED]      = { "red", N_ ("Red: red pencil drops out") },
  [TONE_GREEN]    = { "green", N_ ("Green: green pencil drops out") },
  [TONE_BLUE]     = { "blue", N_ ("Blue: blue pencil drops out") },
  [TONE_DARKEST]  = { "darkest", N_ ("Darkest: every color counts") },
  [TONE_LIGHTEST] = { "lightest", N_ ("Lightest: every color drops out") },
  { NULL },
};

static const TesseraChoice tracings[] = {
  [TESSERA_TRACE_CENTERLINE] = { "centerline", N_ ("Center lines, for a pen") },
  [TESSERA_TRACE_OUTLINE]    = { "outline", N_ ("Outlines, for filled shapes") },
  { NULL },
};

#define AT(member) offsetof (TesseraInkSettings, member)
#define FOR_DRAWING "source=drawing"
#define FOR_PHOTO "source=photo"
/* The parameters that have no effect until the lines have been found. */
#define AFTER_FINDING                                                                          \
  "weight", "close-gaps", "ink", "keep-color", "backdrop", "flats", "trace", "page", "margin", \
      "pen-width", "pens"

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "source", TESSERA_PARAM_CHOICE, AT (source), "drawing",
    N_ ("_From"), N_ ("Whether the picture is a drawing whose strokes are extracted, or a photograph from which lines are drawn"), .choices = sources },
  { "channel", TESSERA_PARAM_CHOICE, AT (lifting.channel), "luma",
    N_ ("Cha_nnel"), N_ ("The channel that decides which pixels are dark enough to be lines"), .choices = channels },
  { "strength", TESSERA_PARAM_DOUBLE, AT (lifting.strength), "50",
    N_ ("Strength"), N_ ("Higher values keep fainter lines"), 0, 100, .slider = 100 },
  { "softness", TESSERA_PARAM_DOUBLE, AT (lifting.softness), "50",
    N_ ("Softness"), N_ ("How soft the edges of the lines are. With 0, they are hard."), 0, 100, .slider = 100 },
  { "pressure", TESSERA_PARAM_DOUBLE, AT (lifting.pressure), "0",
    N_ ("Pressure"), N_ ("How much of the pen's pressure is kept. With 0, all strokes become solid ink. With 100, light strokes stay light, as in pencil."), 0, 100,
    .when = FOR_DRAWING, .slider = 100 },
  { "stroke", TESSERA_PARAM_INT, AT (lifting.stroke), "0",
    N_ ("Thic_kest stroke"), N_ ("The width of the thickest stroke or black area that must stay solid, in pixels. With 0 (auto), it is chosen from the picture."),
    0, 100000, .when = FOR_DRAWING, .slider = 500, .zero_is_auto = TRUE, .advanced = TRUE },
  { "smooth", TESSERA_PARAM_DOUBLE, AT (lifting.smooth), "0",
    N_ ("S_mooth"), N_ ("Sigma of a Gaussian blur that is applied first, in pixels"), 0, 20,
    .when = FOR_DRAWING, .slider = 5, .decimals = 2, .advanced = TRUE },
  { "detail", TESSERA_PARAM_DOUBLE, AT (detail), "50",
    N_ ("_Detail"), N_ ("Higher values draw smaller details, with finer lines"), 0, 100,
    .when = FOR_PHOTO, .slider = 100 },
  { "blacks", TESSERA_PARAM_DOUBLE, AT (blacks), "0",
    N_ ("Solid _blacks"), N_ ("How much of the shadows is filled with ink"), 0, 100,
    .when = FOR_PHOTO, .slider = 100 },
  { "despeckle", TESSERA_PARAM_INT, AT (lifting.despeckle), "0",
    N_ ("R_emove specks"), N_ ("Marks up to this many pixels across are removed"), 0, 1000, .slider = 30 },
  { "weight", TESSERA_PARAM_DOUBLE, AT (weight), "0",
    N_ ("Line _weight"), N_ ("The pixels that are added to each side of a line. Negative values make lines thinner, but never break them."),
    -TESSERA_MOST_WEIGHT, TESSERA_MOST_WEIGHT, .slider = TESSERA_MOST_WEIGHT, .decimals = 1 },
  { "close-gaps", TESSERA_PARAM_INT, AT (close_gaps), "0",
    N_ ("Close gaps"), N_ ("Close gaps of up to this many pixels, so that a bucket fill does not leak"),
    0, TESSERA_WIDEST_GAP, .slider = 40 },
  { "ink", TESSERA_PARAM_COLOR, AT (ink), "#000000",
    N_ ("_Ink"), N_ ("The color of the lines"), .when = "keep-color=false" },
  { "keep-color", TESSERA_PARAM_BOOLEAN, AT (keep_color), "false",
    N_ ("Keep the colors"), N_ ("Give the lines the colors that they have in the picture") },
  TESSERA_BACKDROP_PARAM (AT (backdrop), .when = "flats=false"),
  { "flats", TESSERA_PARAM_BOOLEAN, AT (flats), "false",
    N_ ("Also make flats"), N_ ("Put a flat color under each region of the drawing, as the filter Flats does"),
    .follows = "keep-color", .effect = TESSERA_EFFECT_DRAWING },
  { "path", TESSERA_PARAM_BOOLEAN, AT (path), "false",
    N_ ("Also make a path"), N_ ("Add the traced lines to the image's paths"),
    .image_only = TRUE, .effect = TESSERA_EFFECT_PLACE, .advanced = TRUE },
  { "svg-file", TESSERA_PARAM_SIDE_FILE, AT (svg_file), "",
    N_ ("SVG file"), N_ ("An .svg file to write the traced lines to, for a pen plotter, a cutter or a vector program"),
    .endings = TESSERA_LIST (".svg"), .advanced = TRUE },
  { "trace", TESSERA_PARAM_CHOICE, AT (trace), "centerline",
    N_ ("Trace"), N_ ("Whether the path and the SVG file follow the center of each line, or its outline"),
    .choices = tracings, .advanced = TRUE },
  TESSERA_PLOTTER_PARAMS (AT (plotter), "trace"),
  { NULL },
};

static const TesseraParam returns[] = {
  TESSERA_TRAVEL_RETURNS (0),
  { NULL },
};
/* clang-format on */

static gboolean
plan (TesseraJob *job, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  TesseraColor              ink;

  if (! tessera_lines_plan_trace (job, error))
    return FALSE;
  ink = tessera_lines_get_ink (job);
  tessera_plan_backdrop (&job->plan, settings->flats ? BACKDROP_NONE : settings->backdrop);
  job->plan.underlay     = settings->flats ? _ ("Flats") : NULL;
  job->plan.wants_paper  = job->plan.transparent && ! settings->flats;
  job->plan.fades_source = job->plan.fills_range = TRUE;
  job->plan.needs_hue = settings->flats || (! settings->keep_color && tessera_color_has_hue (&ink));
  job->plan.rereads   = settings->keep_color || settings->backdrop == BACKDROP_PICTURE;
  job->plan.work      = (settings->source == TESSERA_SOURCE_PHOTO ? 0.5 : 0)
                   + tessera_job_pixels (job) * 1e-9 * (12 + 4 * fabs (settings->weight));
  return tessera_job_check_pixels (
      job, settings->flats ? TESSERA_MOST_FLATTED_PIXELS : TESSERA_LARGEST_PLANE, error);
}

/* Replaces the plane with one that the host has too. */
static gboolean
fetch (TesseraLineArt *art, TesseraPlane **opacity, const TesseraJob *job, GError **error)
{
  *art = tessera_line_art_fetch (*opacity, opacity);
  return tessera_source_check (&job->source, 0.05, error);
}

static gboolean
close_gaps (TesseraPlane **opacity, const TesseraJob *job, gint gap, GError **error)
{
  g_auto (TesseraLabels) runs = { 0 };
  g_autoptr (GArray)     tips = NULL;
  TesseraLineArt         art;

  if (! fetch (&art, opacity, job, error))
    return FALSE;
  runs = tessera_line_art_list_runs (&art, TESSERA_LEAST_LINE, 255);
  tips = tessera_tips_find (&art, &runs, gap);
  tessera_line_art_close_gaps (&art, tips, &(TesseraBridging){ gap, 1 });
  tessera_buffer_upload (*opacity, (*opacity)->size);
  return tessera_source_check (&job->source, 0.2, error);
}

static TesseraPlane *
find_lines (TesseraJob *job, TesseraDrawing *drawing, GError **error)
{
  const TesseraInkSettings *settings = job->settings;

  return settings->source == TESSERA_SOURCE_PHOTO
             ? tessera_photo_draw (job, error)
             : tessera_drawing_lift (&job->source, &settings->lifting,
                                     settings->keep_color ? drawing : NULL, error);
}

/* A preview keeps the lines as they were found.  It cannot keep what their own colours need. */
static TesseraPlane *
recall_or_find_lines (TesseraJob *job, TesseraDrawing *drawing, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  const TesseraRect        *area     = &job->source.area;
  TesseraMemo              *memo     = job->preview.memo;
  gsize                     size     = (gsize) area->width * area->height;
  g_autofree gchar         *key      = NULL;
  TesseraPlane             *opacity;
  TesseraLineArt            art;

  if (! memo || (settings->keep_color && settings->source == TESSERA_SOURCE_DRAWING))
    return find_lines (job, drawing, error);
  key = tessera_memo_make_key (settings, area, TESSERA_LIST (AFTER_FINDING));
  if (g_strcmp0 (key, memo->key) == 0)
    {
      opacity = tessera_plane_new (job->source.device, area->width, area->height,
                                   TESSERA_PLANE_SHARED_BYTES);
      memcpy (opacity->host, memo->data, size);
      tessera_buffer_upload (opacity, size);
      return opacity;
    }
  tessera_memo_clear (memo);
  opacity = find_lines (job, drawing, error);
  if (! opacity || ! fetch (&art, &opacity, job, error))
    return NULL;
  *memo = (TesseraMemo){ g_steal_pointer (&key), g_memdup2 (art.opacity, size), g_free };
  return opacity;
}

/* Returns their opacity. */
static TesseraPlane *
make_lines (TesseraJob *job, TesseraDrawing *drawing, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  TesseraPlane             *opacity  = recall_or_find_lines (job, drawing, error);

  if (! opacity || ! tessera_source_check (&job->source, 0.3, error)
      || (settings->close_gaps > 0 && ! close_gaps (&opacity, job, settings->close_gaps, error)))
    return NULL;
  if (settings->weight != 0)
    tessera_lines_change_weight (&opacity, settings->weight);
  return opacity;
}

/* The lines in their own colours, on the host. */
static gboolean
paint_aside (TesseraBitmap       **painted,
             const TesseraJob     *job,
             const TesseraPlane   *opacity,
             const TesseraDrawing *drawing,
             GError              **error)
{
  *painted = tessera_bitmap_new (&job->source.area,
                                 (TesseraFormat){ tessera_source_depth (&job->source), 4 }, error);
  return *painted
         && tessera_lines_paint (job, &(TesseraSink){ &(*painted)->surface, .transparent = TRUE },
                                 opacity, drawing, error);
}

/* They get a layer of their own if the front end has layers, and else become the lines' backdrop.
 */
static gboolean
paint_flats (TesseraJob *job, const TesseraOverprint *lines, GError **error)
{
  g_auto (TesseraFlats) flats = { 0 };
  TesseraSink           sink  = job->result;

  if (! tessera_flats_find (&flats, &job->source, lines->art, 0, TESSERA_AUTO, error))
    return FALSE;
  flats.colors = tessera_contacts_choose_colors (flats.contacts, flats.areas, flats.count);
  if (! job->takes_underlay)
    return tessera_flats_paint (&flats, &job->source, &sink, lines, error);
  sink.pixels = job->frames.open (0, job->frames.data, error);
  return sink.pixels && tessera_flats_paint (&flats, &job->source, &sink, NULL, error)
         && job->frames.close (0, job->frames.data, error);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  gboolean                  traces   = tessera_lines_are_traced (settings),
           flats                     = settings->flats && job->result.pixels;
  TesseraDrawing            drawing  = { 0 };
  g_autoptr (TesseraBitmap) painted  = NULL;
  TesseraPlane             *opacity;
  TesseraLineArt            art;

  *(TesseraTravel *) job->results.returns = (TesseraTravel){ -1, -1, -1 };
  if (! job->result.pixels && ! traces)
    return TRUE;
  opacity = make_lines (job, &drawing, error);
  if (! opacity
      || ((traces || flats)
          && (! fetch (&art, &opacity, job, error)
              || (settings->keep_color
                  && ! paint_aside (&painted, job, opacity, &drawing, error)))))
    return FALSE;
  if (traces && ! tessera_lines_trace (job, &art, painted, error))
    return FALSE;
  if (traces)
    tessera_buffer_upload (opacity, opacity->size);
  if (flats
      && ! paint_flats (job, &(TesseraOverprint){ &art, tessera_lines_get_ink (job), painted },
                        error))
    return FALSE;
  return ! job->result.pixels || (flats && ! job->takes_underlay)
         || tessera_lines_paint (job, &job->result, opacity, &drawing, error);
}

static gchar *
summarize (const TesseraReturns *travel)
{
  return ((const TesseraTravel *) travel)->lifts > 0 ? tessera_travel_show (travel) : NULL;
}

static const TesseraPreset presets[] = {
  { "ink", N_ ("Ink"), "source=drawing" },
  { "pencil", N_ ("Pencil"), "pressure=100" },
  { "blue-pencil", N_ ("Blue pencil"), "channel=blue strength=44" },
  { "ruled-paper", N_ ("Ruled paper"), "channel=lightest strength=10" },
  { "colored-ink", N_ ("Colored ink"), "channel=darkest keep-color=true" },
  { "comic", N_ ("Comic, from a photograph"), "source=photo detail=42 blacks=36" },
  { "fine-pen", N_ ("Fine pen, from a photograph"), "source=photo detail=80 strength=55" },
  { NULL },
};

static const TesseraLive live = {
  .name       = "tessera:line-art",
  .type_name  = "TesseraLineArt",
  .title      = N_ ("Live Line Art"),
  .blurb      = N_ ("Show clean lines, as a filter that can be changed later"),
  .categories = "edge-detect",
  .properties = TESSERA_LIST ("source",
                              "channel",
                              "strength",
                              "softness",
                              "pressure",
                              "stroke",
                              "smooth",
                              "detail",
                              "blacks",
                              "despeckle",
                              "weight",
                              "close-gaps",
                              "ink",
                              "keep-color",
                              "backdrop"),
};

const TesseraFilter tessera_ink = {
  .name  = "ink",
  .label = N_ ("_Line Art..."),
  .title = N_ ("Line Art"),
  .blurb = N_ (
      "Extract the lines of a scan or a pencil sketch for coloring, or trace a photograph as a comic or a stencil"),
  .group     = TESSERA_GROUP_DRAW,
  .menu      = "Artistic",
  .schema    = { params, sizeof (TesseraInkSettings) },
  .returns   = { returns, sizeof (TesseraTravel) },
  .summarize = summarize,
  .plan      = plan,
  .run       = run,
  .example   = "--preset pencil --close-gaps 6 --out lines/ scans/",
  .presets   = presets,
  .live      = &live,
};
