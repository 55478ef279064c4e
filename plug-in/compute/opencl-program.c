/* Builds one OpenCL program for each kernel and variant, and keeps them. */
#include "compute/cache.h"
#include "compute/opencl.h"

static gchar *
build_options (const TesseraDevice *device, const TesseraLaunch *launch)
{
  const TesseraKernel *info    = launch->kernel;
  const Layout        *layout  = &launch->frame.layout;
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
  TesseraOpenCLDevice *self  = device->state;
  size_t               group = 0;
  cl_int               status;

  program->kernel = self->cl->CreateKernel (program->program, "tessera", &status);
  if (! tessera_opencl_succeeded (device, "clCreateKernel", status))
    return;
  status = self->cl->GetKernelWorkGroupInfo (program->kernel, self->id, CL_KERNEL_WORK_GROUP_SIZE,
                                             sizeof group, &group, NULL);
  if (tessera_opencl_succeeded (device, "clGetKernelWorkGroupInfo", status)
      && group < (size_t) device->tuning.group)
    tessera_fail (&device->error, TESSERA_ERROR_DEVICE,
                  _ ("%s cannot run a kernel in the groups of %d that it offers."), device->name,
                  device->tuning.group);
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
  if (program)
    return program;

  program          = g_new0 (TesseraProgram, 1);
  program->of      = launch->kernel;
  program->program = load_binary (device, launch->kernel, options);
  program->unsaved = ! program->program;
  if (program->unsaved)
    program->program = compile (device, launch->kernel, options);
  if (program->program)
    make_kernel (device, program);
  g_hash_table_insert (self->programs, g_steal_pointer (&options), program);
  return device->error ? NULL : program;
}

void
tessera_opencl_drop_programs (TesseraDevice *device)
{
  TesseraOpenCLDevice *self = device->state;
  GHashTableIter       iter;
  gpointer             options, value;

  if (! self->programs)
    return;
  g_hash_table_iter_init (&iter, self->programs);
  while (g_hash_table_iter_next (&iter, &options, &value))
    {
      TesseraProgram *program = value;

      /* A program is saved only now, so that it includes what the driver compiled at its first
       * launch. */
      if (program->unsaved && ! device->error)
        save_binary (device, options, program);
      if (program->kernel)
        self->cl->ReleaseKernel (program->kernel);
      if (program->program)
        self->cl->ReleaseProgram (program->program);
    }
  g_clear_pointer (&self->programs, g_hash_table_unref);
}
