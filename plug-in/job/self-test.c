#include "job/self-test.h"

#include "compute/builtin.h"
#include "compute/cache.h"

#define WIDTH 61
#define HEIGHT 37

/* Runs a filter's trial on a picture of noise, and returns a digest of its
 * result and its figures.
 */
static gchar *
answer (TesseraDevice *device, const TesseraFilter *filter, GError **error)
{
  const TesseraRect           bounds   = { 0, 0, WIDTH, HEIGHT };
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&filter->schema);
  g_autoptr (TesseraPlane) source = tessera_plane_new (&bounds, (TesseraFormat){ 8, 3 }, 1, NULL);
  g_autoptr (TesseraPlane) result = tessera_plane_new (&bounds, (TesseraFormat){ 8, 4 }, 1, NULL);
  g_autoptr (GChecksum)    digest = g_checksum_new (G_CHECKSUM_SHA256);
  g_auto (TesseraJob)      job
      = { .filter = filter, .settings = settings, .area = bounds, .device = device };

  for (guint32 i = 0; i < WIDTH * HEIGHT * 3; i++)
    source->pixels[i] = (guint8) (i * i * 2654435761u >> 24);
  job.source   = &source->surface;
  job.result   = &result->surface;
  job.encoding = tessera_encoding_new (source->surface.format, NULL);
  if (! tessera_device_open (device, error)
      || ! tessera_settings_parse (settings, filter->trial.options, error)
      || ! tessera_job_plan (&job, error) || ! tessera_job_run (&job, error))
    return NULL;

  g_checksum_update (digest, result->pixels, (gssize) result->stride * HEIGHT);
  for (const TesseraParam *value = filter->returns.params; value && value->name; value++)
    if (value->type == TESSERA_PARAM_DOUBLE)
      g_checksum_update (digest, G_STRUCT_MEMBER_P (job.results.returns, value->offset),
                         sizeof (gdouble));
  return g_strdup (g_checksum_get_string (digest));
}

static gboolean
try_filter (TesseraDevice *device, const TesseraFilter *filter, gboolean again, GError **error)
{
  const TesseraKernel *kernel  = filter->trial.kernel;
  g_autoptr (GBytes)   verdict = again ? NULL : tessera_cache_load (device, kernel, "self-test");
  guint8               right;

  if (verdict && g_bytes_get_size (verdict) == 1)
    right = *(const guint8 *) g_bytes_get_data (verdict, NULL);
  else
    {
      g_autoptr (TesseraDevice) builtin = tessera_builtin_new ();
      g_autofree gchar         *known   = answer (builtin, filter, NULL);
      g_autofree gchar         *given   = answer (device, filter, error);

      /* A failure that the driver reports may be temporary, so it is not recorded. */
      if (! given)
        return FALSE;
      right = g_strcmp0 (known, given) == 0;
      tessera_cache_save (device, kernel, "self-test", &right, 1);
    }
  return right
         || tessera_fail (error, TESSERA_ERROR_DEVICE,
                          _ ("%s gave wrong answers in its self-test."), device->name);
}

gboolean
tessera_self_test (TesseraDevice *device, gboolean again, GError **error)
{
  /* The built-in path is the reference, so there is nothing to compare it with. */
  if (device->kind != TESSERA_DEVICE_BUILTIN)
    for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
      if ((*filter)->trial.kernel && ! try_filter (device, *filter, again, error))
        return FALSE;
  return tessera_device_open (device, error);
}
