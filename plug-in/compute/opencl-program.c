/* Builds one OpenCL program for each kernel and variant, and keeps them. */
#include "compute/cache.h"
#include "compute/opencl.h"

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
  if (device->tuning.gpu_shape)
    {
      g_string_append_printf (options, " -DLAYOUT=%d,%d,%d,%d -DCHOICES=;", layout->channels,
                              layout->out_channels, layout->narrow, layout->mask);
      for (gint i = 0; i < info->choices; i++)
        g_string_append_printf (options, "CHOOSE(%d,%d)", i, ((const gint *) launch->args)[i]);
    }
  return g_string_free (options, FALSE);
}

static cl_program
load_binary (TesseraDevice *device, const TesseraKernel *kernel, const gchar *options)
{
  TesseraOpenCLDevice *self   = device->state;
  g_autoptr (GBytes)   binary = tessera_cache_load (device, kernel, options);
  const guchar        *bytes;
  gsize                size;
  cl_program           program;

  if (! binary)
    return NULL;
  bytes = g_bytes_get_data (binary, &size);
  program
      = self->cl->CreateProgramWithBinary (self->context, 1, &self->id, &size, &bytes, NULL, NULL);
  if (program && self->cl->BuildProgram (program, 1, &self->id, options, NULL, NULL) != CL_SUCCESS)
    g_clear_pointer (&program, self->cl->ReleaseProgram);
  return program;
}

static void
save_binary (TesseraDevice *device, const gchar *options, const TesseraProgram *built)
{
  TesseraOpenCLDevice *self    = device->state;
  cl_program           program = built->program;
  g_autofree guchar   *binary  = NULL;
  size_t               size    = 0;

  if (self->cl->GetProgramInfo (program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL)
          != CL_SUCCESS
      || size == 0)
    return;
  binary = g_malloc (size);
  if (self->cl->GetProgramInfo (program, CL_PROGRAM_BINARIES, sizeof (guchar *), &binary, NULL)
      == CL_SUCCESS)
    tessera_cache_save (device, built->of, options, binary, size);
}

static cl_program
compile (TesseraDevice *device, const TesseraKernel *kernel, const gchar *options)
{
  TesseraOpenCLDevice *self   = device->state;
  const gchar         *source = kernel->source;
  cl_int               status;
  cl_program program = self->cl->CreateProgramWithSource (self->context, 1, &source, NULL, &status);
  g_autofree gchar *log   = NULL;
  g_autofree gchar *start = NULL;
  size_t            size  = 0;

  if (! tessera_opencl_succeeded (device, "clCreateProgramWithSource", status))
    return NULL;
  if (self->cl->BuildProgram (program, 1, &self->id, options, NULL, NULL) == CL_SUCCESS)
    return program;

  self->cl->GetProgramBuildInfo (program, self->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  log = g_malloc0 (size + 1);
  self->cl->GetProgramBuildInfo (program, self->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  log[MIN (size, 600)] = '\0';
  start                = g_strstrip (g_utf8_make_valid (log, -1));
  tessera_fail (&device->error, TESSERA_ERROR_DEVICE, _ ("%s could not compile a kernel: %s"),
                device->name, start);
  self->cl->ReleaseProgram (program);
  return NULL;
}

static void
make_kernel (TesseraDevice *device, TesseraProgram *program)
{
  TesseraOpenCLDevice *self    = device->state;
  size_t               group   = 0;
  gint                 offered = device->tuning.group;
  cl_int               status;

  program->kernel = self->cl->CreateKernel (program->program, "tessera", &status);
  if (! tessera_opencl_succeeded (device, "clCreateKernel", status))
    return;
  status = self->cl->GetKernelWorkGroupInfo (program->kernel, self->id, CL_KERNEL_WORK_GROUP_SIZE,
                                             sizeof group, &group, NULL);
  if (! tessera_opencl_succeeded (device, "clGetKernelWorkGroupInfo", status)
      || group >= (size_t) device->tuning.group)
    return;

  /* Buffers have been sized for the larger groups, so the job has to start again. */
  device->max_group = (gint) MAX (group, 1);
  tessera_device_tune (device);
  tessera_cache_save (device, NULL, TESSERA_CACHED_GROUP, &device->max_group,
                      sizeof device->max_group);
  tessera_fail (&device->error, group > 0 ? TESSERA_ERROR_UNTRIED : TESSERA_ERROR_DEVICE,
                _ ("%s cannot run a kernel in the groups of %d that it offers."), device->name,
                offered);
}

static gchar *
verdict_key (const gchar *options)
{
  return g_strconcat ("tried ", options, NULL);
}

static gboolean
was_tried (const TesseraDevice *device, const TesseraKernel *kernel, const gchar *options)
{
  g_autofree gchar  *key     = verdict_key (options);
  g_autoptr (GBytes) verdict = tessera_cache_load (device, kernel, key);

  return verdict != NULL;
}

/* It is saved at once, since Cancel kills the plug-in. */
static void
build (TesseraDevice *device, TesseraProgram *program, const gchar *options)
{
  program->program = load_binary (device, program->of, options);
  if (! program->program)
    {
      g_debug ("compiling %s", options);
      program->program = compile (device, program->of, options);
      if (! program->program)
        return;
      save_binary (device, options, program);
      g_atomic_int_inc (&device->compiled);
    }
  make_kernel (device, program);
}

TesseraProgram *
tessera_opencl_get_program (TesseraDevice *device, const TesseraLaunch *launch)
{
  TesseraOpenCLDevice *self    = device->state;
  g_autofree gchar    *options = build_options (device, launch);
  TesseraProgram      *program;

  if (! self->programs)
    self->programs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  program = g_hash_table_lookup (self->programs, options);
  if (! program)
    {
      program  = g_new (TesseraProgram, 1);
      *program = (TesseraProgram){ launch->kernel,
                                   .is_tried = was_tried (device, launch->kernel, options) };
      g_hash_table_insert (self->programs, g_strdup (options), program);
    }
  if (device->only_tried && ! program->is_tried)
    tessera_fail (&device->error, TESSERA_ERROR_UNTRIED, "%s", options);
  else if (! program->kernel)
    build (device, program, options);
  return device->error ? NULL : program;
}

void
tessera_opencl_vouch (TesseraDevice *device)
{
  TesseraOpenCLDevice *self = device->state;
  GHashTableIter       iter;
  gpointer             options, value;

  if (! self->programs)
    return;
  g_hash_table_iter_init (&iter, self->programs);
  while (g_hash_table_iter_next (&iter, &options, &value))
    {
      TesseraProgram   *program = value;
      g_autofree gchar *key     = verdict_key (options);

      if (program->kernel && ! program->is_tried)
        tessera_cache_save (device, program->of, key, "", 1);
      program->is_tried |= program->kernel != NULL;
    }
}

void
tessera_opencl_drop_programs (TesseraDevice *device)
{
  TesseraOpenCLDevice *self = device->state;
  GHashTableIter       iter;
  gpointer             value;

  if (! self->programs)
    return;
  g_hash_table_iter_init (&iter, self->programs);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    {
      TesseraProgram *program = value;

      if (program->kernel)
        self->cl->ReleaseKernel (program->kernel);
      if (program->program)
        self->cl->ReleaseProgram (program->program);
    }
  g_clear_pointer (&self->programs, g_hash_table_unref);
}
