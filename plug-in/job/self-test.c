#include "job/self-test.h"

#include "compute/builtin.h"
#include "compute/cache.h"
#include "kernels/edges/edges.h"

#define WIDTH 61
#define HEIGHT 37

static gboolean
run_filter (TesseraDevice *device,
            const gchar   *name,
            const gchar   *options,
            TesseraPlane  *result,
            gdouble       *number,
            GError       **error)
{
  const TesseraFilter        *filter   = tessera_filter_find (name, NULL);
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&filter->schema);
  g_autoptr (TesseraPlane)    source
      = tessera_plane_new (&result->surface.bounds, (TesseraFormat){ 8, 3 }, 1, NULL);
  g_auto (TesseraJob) job = {
    .filter = filter, .settings = settings, .area = result->surface.bounds, .device = device
  };

  for (guint32 i = 0; i < WIDTH * HEIGHT * 3; i++)
    source->pixels[i] = (guint8) (i * i * 2654435761u >> 24);
  job.source   = &source->surface;
  job.result   = &result->surface;
  job.encoding = tessera_encoding_of (babl_format ("R'G'B' u8"), FALSE);
  job.x_ppi = job.y_ppi = 72;
  if (! tessera_settings_parse (settings, options, NULL, error) || ! filter->plan (&job, error)
      || ! filter->run (&job, error))
    return FALSE;
  *number = job.results.numbers[0];
  return TRUE;
}

/* Between them, these use wide loads, integer and float arithmetic, and a
 * work-group's reduction.  Returns a digest of the answers.
 */
static gchar *
answer (TesseraDevice *device, GError **error)
{
  static const gchar *const trials[][2]
      = { { "sobel", "output=direction gain=0.3" }, { "count", "color=#808080 tolerance=100" } };
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);

  for (gsize i = 0; i < G_N_ELEMENTS (trials); i++)
    {
      g_autoptr (TesseraPlane) result = tessera_plane_new (&(TesseraRect){ 0, 0, WIDTH, HEIGHT },
                                                           (TesseraFormat){ 8, 4 }, 1, NULL);
      gdouble                  number;

      if (! tessera_device_open (device, error)
          || ! run_filter (device, trials[i][0], trials[i][1], result, &number, error))
        return NULL;
      g_checksum_update (digest, result->pixels, (gssize) result->stride * HEIGHT);
      g_checksum_update (digest, (guchar *) &number, sizeof number);
    }
  return g_strdup (g_checksum_get_string (digest));
}

gboolean
tessera_self_test (TesseraDevice *device, gboolean again, GError **error)
{
  g_autoptr (GBytes) verdict = NULL;
  guint8             right;

  /* It is what the others are held to. */
  if (device->kind == TESSERA_DEVICE_BUILTIN)
    return tessera_device_open (device, error);

  verdict = again ? NULL : tessera_cache_load (device, &tessera_kernel_edges_draw, "self-test");
  if (verdict && g_bytes_get_size (verdict) == 1)
    right = *(const guint8 *) g_bytes_get_data (verdict, NULL);
  else
    {
      g_autoptr (TesseraDevice) builtin = tessera_builtin_new ();
      g_autofree gchar         *known   = answer (builtin, NULL);
      g_autofree gchar         *given   = answer (device, error);

      /* A failure that the driver admits to may pass, and is not recorded. */
      if (! given)
        return FALSE;
      right = g_strcmp0 (known, given) == 0;
      tessera_cache_save (device, &tessera_kernel_edges_draw, "self-test", &right, 1);
    }
  if (! right)
    return tessera_fail (error, TESSERA_ERROR_DEVICE, _ ("%s gave wrong answers in its self-test."),
                         device->name);
  return tessera_device_open (device, error);
}
