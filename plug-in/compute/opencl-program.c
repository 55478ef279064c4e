/* Builds one OpenCL program for each kernel and variant, and keeps them. */
#include <string.h>

#include "compute/cache.h"
#include "compute/opencl.h"

#define LOG_BYTES_SHOWN 600

typedef struct
{
  const TesseraKernel *kernel;
  guint64              handle;
  gboolean             is_tried;
} Program;

static gchar *
build_options (const TesseraDevice *device, const TesseraLaunch *launch)
{
  const TesseraKernel *info    = launch->kernel;
  const Layout        *layout  = &launch->domain.layout;
  GString             *options = g_string_new (NULL);

  /* Without -w, some drivers print their compiler's remarks to the terminal. */
  g_string_printf (
      options, "-cl-std=CL1.2 -w -DENTRY=%s -DARGS=%s -DSHARE=%s -DDEPTH=%d -DGROUP=%d -DGPU=%d",
      info->name, info->args_type, info->share, launch->depth, device->tuning.group,
      device->tuning.gpu_shape);
  if (((const TesseraOpenCLDevice *) device->state)->has_dp2a)
    g_string_append (options, " -DHAS_DP2A");
  if (device->tuning.gpu_shape)
    {
      g_string_append_printf (options, " -DLAYOUT=%d,%d,%d,%d -DCHOICES=;", layout->channels,
                              layout->out_channels, layout->narrow, layout->mask);
      for (gint i = 0; i < info->choices; i++)
        g_string_append_printf (options, "CHOOSE(%d,%d)", i, ((const gint *) launch->args)[i]);
    }
  return g_string_free (options, FALSE);
}

/* From the binary, or from the source if that is NULL.  Returns the child's answer. */
static TesseraCall
build (TesseraDevice *device, const TesseraKernel *kernel, const gchar *options, GBytes *binary)
{
  g_autoptr (GString) bytes  = g_string_append_c (g_string_new (options), '\0');
  TesseraCall         call   = { TESSERA_CALL_BUILD, .numbers = { binary != NULL } };
  g_autofree gchar   *answer = NULL, *log = NULL;

  if (binary)
    g_string_append_len (bytes, g_bytes_get_data (binary, NULL),
                         (gssize) g_bytes_get_size (binary));
  else
    g_string_append (bytes, kernel->source);
  call.size = bytes->len;
  answer    = tessera_opencl_ask (device, &call, bytes->str);
  if (! answer || binary)
    return call;
  if (! call.handle)
    {
      log = g_strstrip (
          g_utf8_make_valid (answer, (gssize) MIN (strlen (answer), LOG_BYTES_SHOWN)));
      tessera_fail_with (&device->error, TESSERA_ERROR_DEVICE,
                         _ ("%s could not compile a kernel: %s"), device->name, log);
      return call;
    }
  /* It is saved at once, since Cancel kills the plug-in. */
  if (call.size > 0)
    tessera_cache_save (device, kernel, options, answer, call.size);
  g_atomic_int_inc (&device->compiled);
  return call;
}

static guint64
load_or_compile (TesseraDevice *device, const TesseraKernel *kernel, const gchar *options)
{
  g_autoptr (GBytes) binary = tessera_cache_load (device, kernel, options);
  TesseraCall        built  = binary ? build (device, kernel, options, binary) : (TesseraCall){ 0 };
  gint               offered = device->tuning.group;

  if (! built.handle && ! device->error)
    {
      g_debug ("compiling %s", options);
      built = build (device, kernel, options, NULL);
    }
  if (device->error || built.numbers[0] >= (guint64) offered)
    return device->error ? 0 : built.handle;

  /* Buffers have been sized for the larger groups, so the job has to start again. */
  device->max_group = (gint) MAX (built.numbers[0], 1);
  tessera_device_tune (device);
  tessera_cache_save (device, NULL, TESSERA_CACHED_GROUP, &device->max_group,
                      sizeof device->max_group);
  tessera_fail_with (
      &device->error, built.numbers[0] > 0 ? TESSERA_ERROR_UNTRIED : TESSERA_ERROR_DEVICE,
      _ ("%s cannot run a kernel in the groups of %d that it offers."), device->name, offered);
  return 0;
}

static gchar *
verdict_key (const gchar *options)
{
  return g_strconcat ("tried ", options, NULL);
}

guint64
tessera_opencl_get_kernel (TesseraDevice *device, const TesseraLaunch *launch)
{
  GHashTable       *programs = ((TesseraOpenCLDevice *) device->state)->programs;
  g_autofree gchar *options  = build_options (device, launch);
  Program          *program  = g_hash_table_lookup (programs, options);

  if (! program)
    {
      g_autofree gchar  *key     = verdict_key (options);
      g_autoptr (GBytes) verdict = tessera_cache_load (device, launch->kernel, key);

      program = g_memdup2 (&(Program){ launch->kernel, 0, verdict != NULL }, sizeof *program);
      g_hash_table_insert (programs, g_strdup (options), program);
    }
  if (device->only_tried && ! program->is_tried)
    tessera_fail_with (&device->error, TESSERA_ERROR_UNTRIED, "%s", options);
  else if (! program->handle)
    program->handle = load_or_compile (device, launch->kernel, options);
  return device->error ? 0 : program->handle;
}

static void
mark_tried (gpointer options, gpointer value, gpointer device)
{
  Program          *program = value;
  g_autofree gchar *key     = verdict_key (options);

  if (program->handle && ! program->is_tried)
    tessera_cache_save (device, program->kernel, key, "", 1);
  program->is_tried |= program->handle != 0;
}

void
tessera_opencl_mark_tried (TesseraDevice *device)
{
  g_hash_table_foreach (((TesseraOpenCLDevice *) device->state)->programs, mark_tried, device);
}
