/* Runs the engine, with no GIMP, for the tests and the benchmarks.
 *
 * A request is a line of options (see `params`), then the source's pixels and
 * the selection's.  The reply is a line holding a Python dict, then the
 * result's pixels.
 */
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/terminal.h"
#include "base/threads.h"
#include "compute/backend.h"
#include "compute/builtin.h"
#include "compute/choose.h"
#include "compute/opencl-server.h"
#include "files/tables/job-files.h"
#include "params/condition.h"
#include "runner/device-report.h"
#include "runner/runner.h"

typedef struct
{
  gchar      *filter, *options, *space, *file;
  gint        width, height, depth, channels, out_channels;
  gint        full_width, full_height;
  TesseraRect area;
  gboolean    masked, mask_as_alpha, discard, runner, gpu_shape, timed, brief, remember;
  gint     step_down, group, rows, strip_rows, strip_bytes, max_buffer, cell_side, threads, repeat;
  gboolean exact;
  gdouble  rgb[3];
  gdouble  x_ppi, y_ppi, cancel_after, work;
} Request;

#define TEXT(name, member, initial)                                 \
  {                                                                 \
    name, TESSERA_PARAM_STRING, offsetof (Request, member), initial \
  }
#define FLAG(name, member)                                           \
  {                                                                  \
    name, TESSERA_PARAM_BOOLEAN, offsetof (Request, member), "false" \
  }
#define WHOLE(name, member)                                                   \
  {                                                                           \
    name, TESSERA_PARAM_INT, offsetof (Request, member), "0", .max = G_MAXINT \
  }
#define REAL(name, member, initial)                                                          \
  {                                                                                          \
    name, TESSERA_PARAM_DOUBLE, offsetof (Request, member), initial, .min = -1e9, .max = 1e9 \
  }

/* clang-format off */
static const TesseraParam params[] = {
  TEXT ("filter", filter, ""), TEXT ("options", options, ""),
  TEXT ("space", space, "sRGB"), TEXT ("file", file, ""),
  WHOLE ("width", width), WHOLE ("height", height), WHOLE ("depth", depth),
  WHOLE ("channels", channels), WHOLE ("out-channels", out_channels),
  /* The source is the given pixels, repeated to this size. */
  WHOLE ("full-width", full_width), WHOLE ("full-height", full_height),
  WHOLE ("area-x", area.x), WHOLE ("area-y", area.y),
  WHOLE ("area-width", area.width), WHOLE ("area-height", area.height),
  FLAG ("masked", masked), FLAG ("mask-as-alpha", mask_as_alpha),
  /* Of the result, keep only as much as was given, from its far corner. */
  FLAG ("discard", discard),
  /* Choose the device as the plug-in does; or else tune it as follows. */
  FLAG ("runner", runner), REAL ("work", work, "0"),
  WHOLE ("step-down", step_down), FLAG ("gpu-shape", gpu_shape), WHOLE ("group", group),
  WHOLE ("rows", rows), WHOLE ("strip-rows", strip_rows), WHOLE ("strip-bytes", strip_bytes),
  WHOLE ("max-buffer", max_buffer), WHOLE ("cell-side", cell_side), WHOLE ("threads", threads),
  /* Keep what a preview keeps, for the next request that says this too. */
  FLAG ("remember", remember),
  /* Leave the arrays out of the reply. */
  FLAG ("brief", brief),
  FLAG ("timed", timed), WHOLE ("repeat", repeat), REAL ("cancel-after", cancel_after, "0"),
  /* The option `color`, where no text can spell it: outside sRGB. */
  FLAG ("exact", exact), REAL ("red", rgb[0], "0"), REAL ("green", rgb[1], "0"), REAL ("blue", rgb[2], "0"),
  REAL ("x-ppi", x_ppi, "300"), REAL ("y-ppi", y_ppi, "300"),
  { NULL },
};
/* clang-format on */

static const TesseraSchema schema = { params, sizeof (Request) };

static TesseraMemo memo;

typedef struct
{
  GHashTable *devices;
  GString    *reply;
  GString    *launches, *progress;
  gint64      start;
  gdouble     cancel_after;
  gint        run;
} Driver;

static void
add_text (GString *reply, const gchar *text)
{
  g_autofree gchar *escaped = g_strescape (text, NULL);

  g_string_append_printf (reply, "b\"%s\",", escaped);
}

static void
add_number (GString *reply, gdouble number)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (reply, "%s,", g_ascii_dtostr (text, sizeof text, number));
}

static void
add_named_text (GString *reply, const gchar *name, const gchar *text)
{
  g_string_append_printf (reply, "'%s':", name);
  add_text (reply, text ? text : "");
}

static void
add_texts (GString *reply, const gchar *name, GStrv texts)
{
  g_string_append_printf (reply, "'%s':[", name);
  for (gint i = 0; texts[i]; i++)
    add_text (reply, texts[i]);
  g_string_append (reply, "],");
}

static gdouble
elapsed (const Driver *self)
{
  return (gdouble) (g_get_monotonic_time () - self->start) / G_USEC_PER_SEC;
}

static gboolean
note_progress (gdouble fraction, gpointer data)
{
  Driver *self = data;

  add_number (self->progress, fraction);
  return self->cancel_after == 0 || elapsed (self) < self->cancel_after;
}

static void
note_launch (const gchar *kernel, gdouble seconds, gpointer data)
{
  G_LOCK_DEFINE_STATIC (launches);
  Driver *self = data;

  G_LOCK (launches);
  g_string_append_printf (self->launches, "('%s',", kernel);
  add_number (self->launches, seconds);
  g_string_append_printf (self->launches, "%d),", self->run);
  G_UNLOCK (launches);
}

static void
read_repeated (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraSurface *tile = surface->data;

  for (gint y = 0, rows; y < rect->height; y += rows)
    {
      gint top = (rect->y + y) % tile->bounds.height;

      rows = MIN (rect->height - y, tile->bounds.height - top);
      for (gint x = 0, columns; x < rect->width; x += columns)
        {
          gint left = (rect->x + x) % tile->bounds.width;

          columns = MIN (rect->width - x, tile->bounds.width - left);
          tile->read (tile, &(TesseraRect){ left, top, columns, rows },
                      pixels + y * stride + x * tessera_format_bytes (tile->format), stride);
        }
    }
}

static void
write_kept (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraSurface *kept = surface->data;
  gint                  x    = MAX (kept->bounds.x - rect->x, 0);
  gint                  y    = MAX (kept->bounds.y - rect->y, 0);

  if (x < rect->width && y < rect->height)
    kept->write (kept,
                 &(TesseraRect){ rect->x + x, rect->y + y, rect->width - x, rect->height - y },
                 pixels + y * stride + x * tessera_format_bytes (kept->format), stride);
}

static TesseraBitmap *
receive (const Request *request, gint channels)
{
  TesseraBitmap *plane
      = tessera_bitmap_new (&(TesseraRect){ 0, 0, request->width, request->height },
                            (TesseraFormat){ request->depth, channels }, NULL);

  if (fread (plane->pixels, plane->stride, request->height, stdin) != (gsize) request->height)
    g_error ("the request's pixels are cut short");
  return plane;
}

static const TesseraBackend *builtin_backend;

/* New memory is zero, which would hide a kernel that reads what nothing has written.  In a batch or
 * on a GPU, it would find an earlier picture there.
 */
static void
allocate_soiled (TesseraBuffer *buffer)
{
  builtin_backend->allocate (buffer);
  if (buffer->kind == TESSERA_BUFFER_SCRATCH && buffer->host)
    memset (buffer->host, 0xa5, buffer->capacity);
}

/* Benchmarks, which repeat a job or make a picture larger, would time the soiling too. */
static void
soil_new_buffers (TesseraDevice *device, const Request *request)
{
  static TesseraBackend soiling;

  if (device->kind != TESSERA_DEVICE_BUILTIN || request->repeat || request->full_width)
    return;
  builtin_backend  = device->backend;
  soiling          = *device->backend;
  soiling.allocate = allocate_soiled;
  device->backend  = &soiling;
}

static gboolean
run_tuned (Driver *self, const Request *request, TesseraJob *job, GError **error)
{
  const TesseraCommon *common = job->settings;
  g_autofree gchar    *key    = g_strdup_printf ("%s %d", common->device, request->step_down);
  TesseraDevice       *device = g_hash_table_lookup (self->devices, key);
  TesseraDevice        before;
  gboolean             success;

  if (! device)
    {
      g_autoptr (GString)       notice = g_string_new (NULL);
      g_autoptr (TesseraOpenCL) opencl = tessera_opencl_new ();
      g_autoptr (GPtrArray)     devices
          = tessera_choose_devices (opencl, common->device, notice, error);

      if (! devices)
        return FALSE;
      device = g_ptr_array_steal_index (devices, 0);
      g_hash_table_insert (self->devices, g_steal_pointer (&key), device);
      if (request->step_down)
        tessera_builtin_step_down (device, request->step_down);
    }

  before = *device;
  device->tuning.gpu_shape |= request->gpu_shape;
  device->tuning.group      = request->group ? request->group : before.tuning.group;
  device->tuning.rows       = request->rows ? request->rows : before.tuning.rows;
  device->tuning.strip_rows = request->strip_rows ? request->strip_rows : before.tuning.strip_rows;
  device->tuning.strip_bytes
      = request->strip_bytes ? (gsize) request->strip_bytes : before.tuning.strip_bytes;
  device->tuning.cell_side = request->cell_side ? request->cell_side : before.tuning.cell_side;
  device->max_buffer       = request->max_buffer ? (gsize) request->max_buffer : before.max_buffer;
  device->timer            = request->timed ? note_launch : NULL;
  device->timer_data       = self;
  soil_new_buffers (device, request);

  job->source.device = device;
  tessera_threads_set_limit (request->threads);
  success = tessera_device_open (device, error) && tessera_job_run (job, error);
  tessera_threads_set_limit (0);

  device->tuning     = before.tuning;
  device->max_buffer = before.max_buffer;
  device->backend    = before.backend;
  g_clear_error (&device->error);
  return success;
}

static void
add_returns (GString *reply, const TesseraSchema *declared, const TesseraReturns *returns)
{
  for (const TesseraParam *value = declared->params; value && value->name; value++)
    if (value->type == TESSERA_PARAM_STRINGS)
      add_texts (reply, value->name, (GStrv) TESSERA_VALUE (GArray *, returns, value)->data);
    else if (value->type == TESSERA_PARAM_STRING)
      add_named_text (reply, value->name, TESSERA_VALUE (gchar *, returns, value));
    else if (tessera_param_is_array (value))
      {
        const GArray *array = TESSERA_VALUE (GArray *, returns, value);

        g_string_append_printf (reply, "'%s':[", value->name);
        for (guint k = 0; k < array->len; k++)
          add_number (reply, value->type == TESSERA_PARAM_INTS ? g_array_index (array, gint32, k)
                                                               : g_array_index (array, gdouble, k));
        g_string_append (reply, "],");
      }
    else
      {
        g_string_append_printf (reply, "'%s':", value->name);
        add_number (reply, value->type == TESSERA_PARAM_INT
                               ? TESSERA_VALUE (gint, returns, value)
                               : TESSERA_VALUE (gdouble, returns, value));
      }
}

static void
add_results (GString *reply, const TesseraJob *job)
{
  static const gchar *const kinds[] = { "builtin", "cpu", "accelerator", "gpu" };
  const TesseraResults     *results = &job->results;

  add_named_text (reply, "device", job->source.device->name);
  add_named_text (reply, "kind", kinds[job->source.device->kind]);
  add_named_text (reply, "driver", job->source.device->driver);
  add_named_text (reply, "title", results->title);
  add_returns (reply, &job->filter->returns, results->returns);
  g_string_append (reply, "'notices':[");
  for (guint i = 0; i < job->notices.length; i++)
    add_text (reply, job->notices.all[i].text.shown);
  g_string_append (reply, "],");
}

static gboolean
run_job (Driver *self, const Request *request, TesseraJob *job, GError **error)
{
  g_autoptr (TesseraRunner) runner  = request->runner ? tessera_runner_new () : NULL;
  g_autoptr (GString)       seconds = g_string_new (NULL);
  gboolean                  success = TRUE;

  for (; self->run < MAX (request->repeat, 1) && success; self->run++)
    {
      job->progress = (TesseraProgress){ note_progress, self };
      self->start   = g_get_monotonic_time ();
      success       = runner ? tessera_runner_run (runner, job, error)
                             : run_tuned (self, request, job, error);
      add_number (seconds, elapsed (self));
    }
  g_string_append_printf (self->reply, "'seconds':[%s],'progress':[%s],'launches':[%s],",
                          seconds->str, self->progress->str, self->launches->str);
  if (! success)
    return FALSE;

  g_autofree gchar *notice = runner ? tessera_runner_take_notice (runner) : NULL;

  add_named_text (self->reply, "notice", notice);
  for (const TesseraParam *value = job->filter->returns.params; request->brief && value->name;
       value++)
    if (tessera_param_is_array (value))
      g_array_set_size (TESSERA_VALUE (GArray *, job->results.returns, value), 0);
  add_results (self->reply, job);
  return tessera_job_write_files (job, request->file, "layer", error);
}

static const Babl *
format_of (const Request *request)
{
  g_autofree gchar *name = g_strconcat (request->channels < 3 ? "Y' " : "R'G'B' ",
                                        request->depth == 8    ? "u8"
                                        : request->depth == 16 ? "u16"
                                                               : "float",
                                        NULL);

  return babl_format_with_space (name, babl_space (request->space));
}

/* Returns the result, if the request is for one and succeeds. */
static TesseraBitmap *
serve (Driver *self, const Request *request, GError **error)
{
  g_autoptr (TesseraBitmap)   source   = receive (request, request->channels);
  g_autoptr (TesseraBitmap)   mask     = request->masked ? receive (request, 1) : NULL;
  g_autoptr (TesseraBitmap)   result   = NULL;
  const TesseraFilter        *filter   = tessera_filter_find (request->filter, error);
  g_autoptr (TesseraSettings) settings = filter ? tessera_settings_new (&filter->schema) : NULL;
  TesseraSurface              repeated = { { 0, 0, request->full_width, request->full_height },
                                           source->surface.format,
                                           read_repeated,
                                           NULL,
                                           source };
  TesseraSurface              sink
      = { .format = { request->depth, request->out_channels }, .write = write_kept };
  g_auto (TesseraJob) job
      = { .filter                    = filter,
          .settings                  = settings,
          .result.selection_as_alpha = request->mask_as_alpha,
          .scales.resolution         = tessera_scale_new (TESSERA_SCALE_RESOLUTION, request->x_ppi,
                                                          request->y_ppi, TESSERA_CM_PER_INCH) };

  job.source.pixels    = request->full_width ? &repeated : &source->surface;
  job.source.selection = mask ? &mask->surface : NULL;
  job.source.area      = request->area.width ? request->area : job.source.pixels->bounds;
  job.source.encoding  = tessera_encoding_of (format_of (request), FALSE);
  job.layer            = mask ? job.source.pixels->bounds : (TesseraRect){ 0 };
  job.selected         = mask ? job.source.area : (TesseraRect){ 0 };
  job.preview.memo     = request->remember ? &memo : NULL;
  if (! request->remember)
    tessera_memo_clear (&memo);
  if (! filter || ! tessera_settings_parse_call (settings, request->options, error))
    return NULL;
  if (request->exact)
    memcpy (TESSERA_NAMED_VALUE (TesseraColor, settings, "color").rgba, request->rgb,
            sizeof request->rgb);
  if (! tessera_job_plan (&job, error))
    return NULL;

  if (request->work > 0)
    job.plan.work = request->work;
  if (request->out_channels)
    {
      TesseraRect kept = tessera_job_get_result_format (&job, &job.source.encoding, FALSE).bounds;

      sink.bounds = kept;
      if (request->discard)
        kept = (TesseraRect){ kept.x + kept.width - request->width,
                              kept.y + kept.height - request->height, request->width,
                              request->height };
      sink.data = result = tessera_bitmap_new (&kept, sink.format, NULL);
      job.result.pixels  = request->discard ? &sink : &result->surface;
      /* So that a pixel that is never written shows. */
      memset (result->pixels, 0xa5, result->stride * kept.height);
      g_string_append_printf (self->reply, "'shape':(%d,%d,%d),", kept.height, kept.width,
                              sink.format.channels);
    }
  return run_job (self, request, &job, error) ? g_steal_pointer (&result) : NULL;
}

static void
report_devices (GString *reply)
{
  g_autoptr (TesseraDeviceReport) report = tessera_report_devices ();

  add_returns (reply, &tessera_devices_returns, report);
}

static void
answer (GHashTable *devices, const gchar *line)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&schema);
  const Request              *request  = settings;
  g_autoptr (GString)         reply    = g_string_new ("{");
  g_autoptr (GString)         launches = g_string_new (NULL);
  g_autoptr (GString)         progress = g_string_new (NULL);
  g_autoptr (TesseraBitmap)   result   = NULL;
  g_autoptr (GError)          error    = NULL;
  g_autofree gchar           *words    = g_strcompress (line);

  if (! tessera_settings_parse (settings, words, &error))
    g_error ("%s", error->message);
  if (strcmp (request->filter, "devices") == 0)
    report_devices (reply);
  else
    result = serve (&(Driver){ devices, reply, launches, progress, 0, request->cancel_after },
                    request, &error);
  if (error)
    add_named_text (reply, "error", error->message);

  if (printf ("%s}\n", reply->str) < 0
      || (result
          && ! fwrite (result->pixels, result->stride, result->surface.bounds.height, stdout))
      || fflush (stdout) != 0)
    g_error ("the reply cannot be sent");
}

int
main (int argc, char **argv)
{
  g_autoptr (GHashTable) devices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify) tessera_device_free);
  g_autoptr (GString)    line    = g_string_new (NULL);

  tessera_opencl_serve_if_asked (argv);
  g_strfreev (tessera_terminal_open (argv));
  (void) setlocale (LC_ALL, "");
  g_log_writer_default_set_use_stderr (TRUE);
  tessera_keep_freed_memory ();
  babl_init ();
  for (gint letter; (letter = getchar ()) != EOF;)
    {
      g_string_append_c (line, (gchar) letter);
      if (letter != '\n')
        continue;
      answer (devices, line->str);
      g_string_truncate (line, 0);
    }
  return 0;
}
