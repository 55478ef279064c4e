#include "runner/device-report.h"

#include "compute/choose.h"
#include "compute/history.h"
#include "runner/trial.h"

static const TesseraParam returns[] = {
  { "names", TESSERA_PARAM_STRINGS, offsetof (TesseraDeviceReport, names),
    .blurb = N_ ("The devices that can be used") },
  { "report", TESSERA_PARAM_STRING, offsetof (TesseraDeviceReport, text),
    .blurb
    = N_ ("Each device's limits and self-test, and the reason why any device was not used") },
  { NULL },
};

const TesseraSchema tessera_devices_returns = { returns, sizeof (TesseraDeviceReport) };

static void
describe (GString *report, const TesseraDevice *device)
{
  static const gchar *const kinds[] = { N_ ("built-in path"), N_ ("OpenCL on the processor"),
                                        N_ ("OpenCL accelerator"), N_ ("OpenCL GPU") };
  g_autofree gchar         *memory  = g_format_size_full (device->memory, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree gchar *buffer = g_format_size_full (device->max_buffer, G_FORMAT_SIZE_IEC_UNITS);

  g_string_append_printf (report, "%s (%s)\n  %s\n  ", device->name, _ (kinds[device->kind]),
                          device->driver);
  if (device->kind == TESSERA_DEVICE_BUILTIN)
    g_string_append_printf (report, _ ("Threads: %d"), device->units);
  else
    g_string_append_printf (
        report, _ ("Compute units: %d; memory: %s; largest buffer: %s; largest work-group: %d"),
        device->units, memory, buffer, device->max_group);
}

TesseraDeviceReport *
tessera_report_devices (void)
{
  g_autoptr (TesseraOpenCL) opencl    = tessera_opencl_new ();
  g_autoptr (GError)        no_opencl = NULL;
  g_autoptr (GPtrArray)     devices   = NULL;
  TesseraDeviceReport      *self      = tessera_returns_new (&tessera_devices_returns);
  GString                  *report    = g_string_new (NULL);

  tessera_history_forget ();
  devices = tessera_list_devices (opencl, &no_opencl);
  for (guint i = 0; i < devices->len; i++)
    {
      TesseraDevice     *device  = devices->pdata[i];
      g_autoptr (GError) problem = NULL;

      describe (report, device);
      g_string_append (report, "\n  ");
      if (device->unusable
          || (device->kind != TESSERA_DEVICE_BUILTIN && ! tessera_self_test (device, &problem)))
        g_string_append_printf (report, _ ("Not used: %s"),
                                problem ? problem->message : device->unusable);
      else
        {
          g_string_append (
              report, device->kind == TESSERA_DEVICE_BUILTIN ? _ (
                          "Self-test: not needed, since other devices are compared with this one")
                                                             : _ ("Self-test: passed"));
          tessera_strings_add (self->names, device->name);
        }
      g_string_append_c (report, '\n');
    }
  if (no_opencl)
    g_string_append_printf (report, "%s\n", no_opencl->message);
  tessera_describe_unused_gpus (devices, report);
  self->text = g_string_free (report, FALSE);
  return self;
}
