/* plug-in-tessera-resample: another size, or other channels. */
#include "filters/resample/resample.h"

#include <math.h>

#include "job/job.h"
#include "kernels/resample/resample.h"

#define MOST_PIXELS 4e9
/* One work item averages all the pixels under one of the result. */
#define MOST_AVERAGED (1 << 24)
/* With more taps than this, an item that takes a whole span would keep a GPU busy too long. */
#define FEW_TAPS 256

typedef struct
{
  TesseraCommon common;
  gint          width, height, method, channels;
} Settings;

const TesseraChoice tessera_resample_methods[] = {
  [RESAMPLE_BILINEAR] = { "bilinear", N_ ("Bilinear") },
  [RESAMPLE_NEAREST]  = { "nearest", N_ ("Nearest pixel") },
  [RESAMPLE_AREA]     = { "area", N_ ("Mean of the area") },
  { NULL },
};

const TesseraChoice tessera_resample_conversions[] = {
  { "keep", N_ ("As they are") },
  { "gray", N_ ("Gray") },
  { "rgb", N_ ("RGB") },
  { "rgba", N_ ("RGB and alpha") },
  { NULL },
};

static const gint channels_of[] = { 0, 1, 3, 4 };

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-image"),
  { "width", TESSERA_PARAM_INT, offsetof (Settings, width), "0",
    N_ ("_Width"), N_ ("The size in pixels. With 0, the aspect ratio is kept."), 0, TESSERA_LONGEST_SIDE },
  { "height", TESSERA_PARAM_INT, offsetof (Settings, height), "0",
    N_ ("H_eight"), N_ ("The size in pixels. With 0, the aspect ratio is kept."), 0, TESSERA_LONGEST_SIDE },
  { "method", TESSERA_PARAM_CHOICE, offsetof (Settings, method), "bilinear",
    N_ ("_Method"), N_ ("How the new pixels are computed from the old ones"),
    .choices = tessera_resample_methods },
  { "channels", TESSERA_PARAM_CHOICE, offsetof (Settings, channels), "keep",
    N_ ("Ch_annels"), N_ ("The channels of the result. Gray is computed as luma."),
    .choices = tessera_resample_conversions },
  { NULL },
};
/* clang-format on */

static gdouble
side (gint wanted, gint old, gint other_wanted, gint other_old)
{
  return wanted         ? wanted
         : other_wanted ? MAX (round ((gdouble) old * other_wanted / other_old), 1)
                        : old;
}

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  gdouble         width
      = side (settings->width, job->source.area.width, settings->height, job->source.area.height);
  gdouble height
      = side (settings->height, job->source.area.height, settings->width, job->source.area.width);

  if (MAX (width, height) > TESSERA_LONGEST_SIDE || width * height > MOST_PIXELS)
    return tessera_refuse (
        error,
        _ ("A result of %.0fx%.0f pixels is too large: the limits are %d a side and %.0f in all."),
        width, height, TESSERA_LONGEST_SIDE, MOST_PIXELS);
  if (settings->method == RESAMPLE_AREA
      && ceil (job->source.area.width / width) * ceil (job->source.area.height / height)
             > MOST_AVERAGED)
    return tessera_fail (error,
                         _ ("At most %d pixels can be averaged into one. Shrink in two steps."),
                         MOST_AVERAGED);

  job->plan.width       = (gint) width;
  job->plan.height      = (gint) height;
  job->plan.keeps_alpha = TRUE;
  job->plan.channels    = channels_of[settings->channels];
  job->plan.work        = width * height * 20e-9
                   + (settings->method == RESAMPLE_AREA ? tessera_job_pixels (job) * 4e-9 : 0);
  return TRUE;
}

/* In a pass, `first` says where the area begins.  This makes it the strip's place in the area. */
static ResampleArgs
describe_strip (const ResampleArgs *pass, const TesseraRect *strip)
{
  ResampleArgs args = *pass;

  args.x.first = strip->x - pass->x.first;
  args.y.first = strip->y - pass->y.first;
  return args;
}

static TesseraRect
window_under (const TesseraRect *strip, gconstpointer data)
{
  const ResampleArgs *pass   = data;
  ResampleArgs        args   = describe_strip (pass, strip);
  gint                left   = taps_at (args.x, args.method, args.x.first).first;
  gint                top    = taps_at (args.y, args.method, args.y.first).first;
  gint                right  = taps_at (args.x, args.method, args.x.first + strip->width - 1).last;
  gint                bottom = taps_at (args.y, args.method, args.y.first + strip->height - 1).last;

  return (TesseraRect){ pass->x.first + left, pass->y.first + top, right - left + 1,
                        bottom - top + 1 };
}

static void
resample_strip (TesseraStrip *strip, gpointer data)
{
  const TesseraJob *job    = data;
  TesseraLaunch    *launch = &strip->launch;
  ResampleArgs      args   = describe_strip (launch->args, &strip->rect);
  gint64            taps   = (gint64) (job->source.area.width / job->plan.width + 2)
                * (job->source.area.height / job->plan.height + 2);
  TesseraPlane out = *launch->buffers[BUFFER_OUT];

  /* The kernel counts from the corner of the window, and from that of the strip in the result. */
  launch->domain.x = out.x = strip->window.x;
  launch->domain.y = out.y    = strip->window.y;
  launch->buffers[BUFFER_OUT] = &out;
  launch->args                = &args;
  if (args.method == RESAMPLE_AREA && taps > FEW_TAPS)
    {
      launch->kernel            = &tessera_kernel_resample_sum;
      launch->domain.items      = strip->rect.width * strip->rect.height;
      launch->buffers[BUFFER_A] = tessera_buffer_new (
          strip->device, sizeof (Sums) * launch->domain.items, TESSERA_BUFFER_SCRATCH);
      for (; args.first_tap < taps; args.first_tap = args.end_tap)
        {
          args.end_tap = args.first_tap + TESSERA_LONGEST_LOOP;
          tessera_device_launch (strip->device, launch);
        }
    }
  launch->kernel = &tessera_kernel_resample;
  tessera_strip_launch (strip);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const TesseraRect *area = &job->source.area;
  const TesseraPlan *made = &job->plan;
  ResampleArgs       args = { .method     = ((const Settings *) job->settings)->method,
                              .gray       = made->channels == 1,
                              .keep_alpha = made->channels % 2 == 0,
                              .x          = { area->width, made->width, area->x },
                              .y          = { area->height, made->height, area->y } };
  TesseraPass        pass = { .args    = &args,
                              .compute = resample_strip,
                              job,
                              { area->x, area->y, made->width, made->height },
                              .window = window_under };

  return ! job->result.pixels || tessera_source_draw (&job->source, &job->result, &pass, 1, error);
}

const TesseraFilter tessera_resample = {
  .name   = "resample",
  .label  = N_ ("_Resample..."),
  .title  = N_ ("Resample"),
  .blurb  = N_ ("Change the size or the channels, as OpenCV does"),
  .group  = TESSERA_GROUP_FEATURES,
  .schema = { params, sizeof (Settings) },
  .plan   = plan,
  .run    = run,
  .trial  = "width=13 height=1",
  .zoom   = TESSERA_ZOOM_NO_PREVIEW,
};

TesseraSettings *
tessera_resample_settings_new (gint width, gint height, gint method, gint conversion)
{
  Settings *settings = tessera_settings_new (&tessera_resample.schema);

  *settings = (Settings){ settings->common, width, height, method, conversion };
  return settings;
}

gboolean
tessera_resample_mixes (const TesseraSettings *settings)
{
  return ((const Settings *) settings)->method != RESAMPLE_NEAREST;
}
