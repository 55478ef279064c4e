#include "filters/hog/histograms.h"

#include <math.h>

typedef struct
{
  TesseraJob            *job;
  HogArgs                args;
  TesseraBuffer         *bins, *roots;
  TesseraDescriptorFile *file; /* NULL when drawing glyphs */
} Histograms;

/* The angle, in radians, from which scikit-image puts a gradient in bin `b` or
 * later.  Its boundaries and its angles are doubles, and the rounding of
 * both decides for the many gradients that lie right on a boundary.
 */
static long double
start_in_scikit_image (gint b, gint bins)
{
  gdouble start  = 180.0 / bins * (b % bins);
  gdouble shift  = b > bins ? 180 : 0;
  gdouble before = (start - shift - 1e-3) * G_PI / 180, from = (start - shift + 1e-3) * G_PI / 180;

  while (nextafter (before, from) != from)
    {
      gdouble middle = (before + from) / 2;

      *(middle * (180 / G_PI) + shift >= start ? &from : &before) = middle;
    }
  return ((long double) before + from) / 2;
}

static TesseraBuffer *
make_bins (TesseraDevice *device, const HogArgs *args)
{
  gint            n    = args->full_circle ? args->bins : 2 * args->bins;
  g_autofree Bin *bins = g_new0 (Bin, n + 1);

  for (gint b = 0; b <= n; b++)
    {
      /* A bin includes its start, so that is put a hair early. */
      long double start  = args->full_circle || b % args->bins == 0
                               ? 2 * G_PI * b / n - 1e-14
                               : start_in_scikit_image (b, args->bins);
      gdouble     middle = 2 * G_PI * (b + 0.5) / n;

      bins[b] = (Bin){ (gint64) ldexpl (cosl (start), 62), (gint64) ldexpl (sinl (start), 62),
                       (gfloat) -sin (middle), (gfloat) cos (middle) };
    }
  return tessera_buffer_new_from (device, bins, sizeof (Bin) * (n + 1));
}

static TesseraBuffer *
make_roots (TesseraDevice *device, gint depth)
{
  gint               n     = tessera_white (depth) + 1;
  g_autofree gint64 *roots = g_new (gint64, n);

  for (gint v = 0; v < n; v++)
    roots[v] = (gint64) ldexp (sqrt (v), FINE_ROOT_BITS (depth));
  return tessera_buffer_new_from (device, roots, sizeof (gint64) * n);
}

static void
launch_items (TesseraStrip *strip, TesseraLaunch *launch, const TesseraKernel *kernel, gint items)
{
  launch->kernel       = kernel;
  launch->domain.items = items;
  tessera_device_launch (strip->device, launch);
}

static gboolean
write_blocks (Histograms    *self,
              TesseraStrip  *strip,
              TesseraLaunch *launch,
              HogArgs       *args,
              GError       **error)
{
  const Domain *domain = &strip->launch.domain;
  TesseraRect   blocks = { (domain->x - self->job->area.x) / args->cell,
                           (domain->y - self->job->area.y) / args->cell, domain->width / args->cell,
                           domain->height / args->cell };
  gsize         size
      = sizeof (gfloat) * blocks.width * blocks.height * args->block * args->block * args->bins;

  args->blocks_x            = blocks.width;
  launch->buffers[BUFFER_B] = tessera_strip_scratch (strip, 0, size);
  launch_items (strip, launch, &tessera_kernel_hog_blocks, blocks.width * blocks.height);
  tessera_buffer_download (launch->buffers[BUFFER_B], size);
  return tessera_device_check (strip->device, error)
         && tessera_descriptor_file_add (self->file, &blocks,
                                         (gfloat *) launch->buffers[BUFFER_B]->host, error);
}

static gboolean
histogram_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  Histograms   *self   = data;
  HogArgs       args   = self->args;
  TesseraLaunch launch = strip->launch;
  Domain       *domain = &launch.domain;
  gint          reach  = self->file ? (args.block - 1) * args.cell : 0;
  gint          packet = tessera_device_packet_length (strip->device, launch.depth);

  domain->width += reach;
  domain->height += reach;
  args.cells_x      = TESSERA_DIVIDE_UP (domain->width, args.cell);
  args.cells_y      = TESSERA_DIVIDE_UP (domain->height, args.cell);
  args.votes_in_row = TESSERA_ROUND_UP (domain->width, packet);

  launch.kernel                = &tessera_kernel_hog_vote;
  launch.args                  = &args;
  launch.buffers[BUFFER_PLANE] = self->roots;
  launch.buffers[BUFFER_A]     = self->bins;
  launch.buffers[BUFFER_B]
      = tessera_strip_scratch (strip, 1, sizeof (Vote) * args.votes_in_row * domain->height);
  launch.buffers[BUFFER_C]
      = tessera_strip_scratch (strip, 2, sizeof (gfloat) * args.cells_x * args.cells_y * args.bins);
  tessera_device_launch_spans (strip->device, &launch);
  for (; args.first_row < args.cell; args.first_row = args.end_row)
    {
      args.end_row = MIN (args.first_row + TESSERA_LONGEST_LOOP / args.cell, args.cell);
      launch_items (
          strip, &launch, &tessera_kernel_hog_cells,
          TESSERA_DIVIDE_UP (args.cells_x, CELLS_AN_ITEM (strip->device->tuning.gpu_shape))
              * args.cells_y);
    }
  if (self->file)
    return write_blocks (self, strip, &launch, &args, error);

  launch_items (strip, &launch, &tessera_kernel_glyphs_weigh, args.cells_x * args.cells_y);
  launch.kernel = &tessera_kernel_glyphs_draw;
  tessera_device_launch_spans (strip->device, &launch);
  return TRUE;
}

static gboolean
run (Histograms *self, TesseraPass *pass, gdouble share, GError **error)
{
  HogArgs                  *args   = &self->args;
  TesseraDevice            *device = self->job->device;
  gdouble                   white  = tessera_white (pass->depth);
  g_autoptr (TesseraBuffer) bins   = make_bins (device, args);
  g_autoptr (TesseraBuffer) roots
      = args->op.root && pass->depth < 32 ? make_roots (device, pass->depth) : NULL;

  self->bins       = bins;
  self->roots      = roots;
  args->per_pixel  = (gfloat) (1.0 / (args->cell * args->cell));
  args->per_white  = (gfloat) (1 / (args->op.root ? sqrt (white) : white));
  args->half_width = (gfloat) MAX (args->cell / 28.0, 0.5);

  /* Reflection leaves no gradient across the source's edge, as in scikit-image. */
  pass->border    = TESSERA_BORDER_REFLECT;
  pass->halo      = 1;
  pass->alignment = args->cell;
  pass->scratch_bytes
      = MAX (sizeof (Vote), (gdouble) sizeof (gfloat) * args->bins
                                * (self->file ? args->block * args->block : 1) * args->per_pixel);
  return tessera_job_run_pass (self->job, pass, share, error);
}

gint
tessera_histograms_count_blocks (const HogArgs *shape, gint pixels)
{
  return pixels / shape->cell - shape->block + 1;
}

gboolean
tessera_histograms_describe (TesseraJob            *job,
                             const HogArgs         *shape,
                             TesseraDescriptorFile *file,
                             gdouble                share,
                             GError               **error)
{
  Histograms  self = { .job = job, .args = *shape, .file = file };
  TesseraPass pass = tessera_job_pass (job, NULL, histogram_strip, &self);

  /* Strips cover the blocks' first cells, and reach over the others. */
  pass.area.width  = tessera_histograms_count_blocks (shape, job->area.width) * shape->cell;
  pass.area.height = tessera_histograms_count_blocks (shape, job->area.height) * shape->cell;
  pass.overhang    = (shape->block - 1) * shape->cell;
  pass.surfaces[BUFFER_MASK] = NULL;
  return run (&self, &pass, share, error);
}

gboolean
tessera_histograms_draw (TesseraJob         *job,
                         const HogArgs      *shape,
                         const TesseraColor *ink,
                         gdouble             gain,
                         GError            **error)
{
  Histograms  self    = { .job = job, .args = *shape };
  TesseraPass pass    = tessera_job_pass (job, job->result, histogram_strip, &self);
  gboolean    is_dark = 0.3 * ink->rgba[0] + 0.59 * ink->rgba[1] + 0.11 * ink->rgba[2] < 0.28;

  self.args.gain = (gfloat) gain;
  self.args.rim  = is_dark ? (gfloat) tessera_white (pass.depth) : 0;
  tessera_job_color_to_samples (job, ink, self.args.ink);
  return run (&self, &pass, 1, error);
}
