#include "compute/choose.h"

#include <string.h>

#include "compute/builtin.h"
#include "compute/opencl.h"

static gint
best_first (gconstpointer a, gconstpointer b)
{
  const TesseraDevice *first  = *(TesseraDevice *const *) a;
  const TesseraDevice *second = *(TesseraDevice *const *) b;

  if (first->kind != second->kind)
    return (gint) second->kind - (gint) first->kind;
  /* Makers count their units differently, but a GPU with its own memory is nearly always the
   * faster.
   */
  if (first->shares_memory != second->shares_memory)
    return first->shares_memory - second->shares_memory;
  return (second->units * second->megahertz > first->units * first->megahertz)
         - (second->units * second->megahertz < first->units * first->megahertz);
}

static GPtrArray *
device_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) tessera_device_free);
}

/* Of the drivers for one GPU, the first that can be used stands for it. */
static void
drop_twins (GPtrArray *devices)
{
  for (guint i = 0; i < devices->len; i++)
    for (guint k = devices->len - 1; k > i; k--)
      {
        const TesseraDevice *first = devices->pdata[i], *second = devices->pdata[k];

        if (first->place && first->place == second->place && ! first->unusable)
          g_ptr_array_remove_index (devices, k);
      }
}

GPtrArray *
tessera_list_devices (TesseraOpenCL *opencl, GError **why_no_opencl)
{
  GPtrArray *devices = device_array_new ();

  tessera_opencl_list (opencl, devices, why_no_opencl);
  g_ptr_array_add (devices, tessera_builtin_new ());
  g_ptr_array_sort (devices, best_first);
  drop_twins (devices);
  return devices;
}

const gchar *
tessera_resolve_request (const gchar *request)
{
  const gchar *preferred = g_getenv ("TESSERA_DEVICE");

  if (*request && strcmp (request, "auto") != 0)
    return request;
  return preferred && *preferred ? preferred : "auto";
}

static gboolean
answers_to (const TesseraDevice *device, const gchar *request)
{
  g_autofree gchar *name = g_utf8_casefold (device->name, -1);
  g_autofree gchar *part = g_utf8_casefold (request, -1);

  /* An OpenCL driver for the processor has the same cores as the built-in
   * path, runs the same loops no faster, and has to start first.  What calls itself an
   * accelerator is most often an emulator of an FPGA.
   */
  if (strcmp (request, "auto") == 0)
    return device->kind == TESSERA_DEVICE_GPU || device->kind == TESSERA_DEVICE_BUILTIN;
  if (strcmp (request, "gpu") == 0)
    return device->kind == TESSERA_DEVICE_GPU;
  if (strcmp (request, "opencl") == 0)
    return device->kind != TESSERA_DEVICE_BUILTIN;
  return strstr (name, part) != NULL;
}

static gboolean
cap_buffers (GPtrArray *devices, GError **error)
{
  const gchar *text = g_getenv ("TESSERA_MAX_BUFFER");
  guint64      cap;

  if (! text || ! *text)
    return TRUE;
  if (! g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT64, &cap, NULL))
    return tessera_refuse (error, _ ("TESSERA_MAX_BUFFER must be a number of bytes, not '%s'."),
                           text);
  for (guint i = 0; i < devices->len; i++)
    {
      TesseraDevice *device = devices->pdata[i];

      device->max_buffer = MIN (device->max_buffer, cap);
    }
  return TRUE;
}

GPtrArray *
tessera_choose_devices (TesseraOpenCL *opencl,
                        const gchar   *request,
                        GString       *notice,
                        GError       **error)
{
  g_autoptr (GPtrArray) chosen  = device_array_new ();
  g_autoptr (GString)   names   = g_string_new (NULL);
  g_autoptr (GString)   reasons = g_string_new (NULL);

  if (strcmp (request, "builtin") == 0)
    g_ptr_array_add (chosen, tessera_builtin_new ());
  else
    {
      g_autoptr (GError)    no_opencl = NULL;
      g_autoptr (GPtrArray) all       = tessera_list_devices (opencl, &no_opencl);

      if (no_opencl)
        g_string_append_printf (reasons, " %s", no_opencl->message);
      if (no_opencl && no_opencl->code == TESSERA_ERROR_CRASHED)
        g_string_append_printf (notice, "%s ", no_opencl->message);
      for (guint i = 0; i < all->len; i++)
        {
          TesseraDevice *device = all->pdata[i];

          g_string_append_printf (names, "%s'%s'", i ? ", " : "", device->name);
          if (answers_to (device, request) && device->unusable)
            g_string_append_printf (reasons, " %s: %s", device->name, device->unusable);
          else if (answers_to (device, request))
            g_ptr_array_add (chosen, g_steal_pointer (&all->pdata[i]));
        }
    }

  if (chosen->len == 0)
    {
      tessera_refuse (error, _ ("No usable device matches '%s'.%s The devices are: %s."), request,
                      reasons->str, names->str);
      return NULL;
    }
  return cap_buffers (chosen, error) ? g_steal_pointer (&chosen) : NULL;
}
