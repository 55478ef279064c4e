#include "filters/hog/histograms.h"

#include <math.h>

#define ANGLE_BITS 62
#define SERIES_BITS 100

typedef struct
{
  const TesseraSource *source;
  HogArgs              args;

  TesseraDescriptorFile *file; /* NULL when drawing glyphs */
} Histograms;

/* Angles are in fixed point, so that every processor has the same bins. */
static TesseraWide
to_fixed (gdouble angle)
{
  return (TesseraWide) ldexp (angle, ANGLE_BITS);
}

/* The angle from which scikit-image puts a gradient in bin `b` or later.  Its boundaries and its
 * angles are doubles, and the rounding of both decides for the many gradients that lie right on a
 * boundary.  So this lies between two doubles.
 */
static TesseraWide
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
  return (to_fixed (before) + to_fixed (from)) / 2;
}

/* Taylor's series for the cosine and the sine, with more bits than a double has. */
static Bin
find_boundary (TesseraWide angle)
{
  TesseraWide term = (TesseraWide) 1 << SERIES_BITS, sums[2] = { 0 }, size = ABS (angle);

  for (gint k = 0; term > 0; k++)
    {
      sums[k % 2] += k % 4 < 2 ? term : -term;
      term = ((term >> ANGLE_BITS) * size
              + (term % ((TesseraWide) 1 << ANGLE_BITS) * size >> ANGLE_BITS))
             / (k + 1);
    }
  sums[1] *= angle < 0 ? -1 : 1;
  return (Bin){ sums[0] / ((TesseraWide) 1 << (SERIES_BITS - 62)),
                sums[1] / ((TesseraWide) 1 << (SERIES_BITS - 62)) };
}

static TesseraBuffer *
make_bins (TesseraDevice *device, const HogArgs *args)
{
  gint            n    = args->full_circle ? args->bins : 2 * args->bins;
  g_autofree Bin *bins = g_new0 (Bin, n + 1);

  for (gint b = 0; b <= n; b++)
    {
      /* A bin includes its start, so that is put a hair early. */
      bins[b]         = find_boundary (args->full_circle || b % args->bins == 0
                                           ? to_fixed (2 * G_PI * b / n - 1e-14)
                                           : start_in_scikit_image (b, args->bins));
      bins[b].along_x = (gfloat) -sin (2 * G_PI * (b + 0.5) / n);
      bins[b].along_y = (gfloat) cos (2 * G_PI * (b + 0.5) / n);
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
launch_items (TesseraStrip *strip, const TesseraKernel *kernel, gint items)
{
  strip->launch.kernel       = kernel;
  strip->launch.domain.items = items;
  tessera_device_launch (strip->device, &strip->launch);
}

static void
write_blocks (const Histograms *self, TesseraStrip *strip, HogArgs *args)
{
  const TesseraRect *rect = &strip->rect, *area = &self->source->area;
  TesseraRect        blocks = { (rect->x - area->x) / args->cell, (rect->y - area->y) / args->cell,
                                rect->width / args->cell, rect->height / args->cell };
  TesseraBuffer     *values = tessera_buffer_new (strip->device,
                                                  sizeof (gfloat) * blocks.width * blocks.height
                                                      * args->block * args->block * args->bins,
                                                  TESSERA_BUFFER_SHARED);

  args->blocks_x                  = blocks.width;
  strip->launch.buffers[BUFFER_B] = values;
  launch_items (strip, &tessera_kernel_hog_blocks, blocks.width * blocks.height);
  tessera_buffer_fetch (values);
  if (! strip->device->error)
    tessera_descriptor_file_add (self->file, &blocks, (gfloat *) values->host, &strip->error);
}

static void
histogram_strip (TesseraStrip *strip, gpointer data)
{
  const Histograms *self     = data;
  HogArgs           args     = self->args;
  TesseraLaunch    *launch   = &strip->launch;
  gint              overhang = self->file ? (args.block - 1) * args.cell : 0;

  launch->domain.width += overhang;
  launch->domain.height += overhang;
  args.cells_x      = TESSERA_DIVIDE_UP (launch->domain.width, args.cell);
  args.cells_y      = TESSERA_DIVIDE_UP (launch->domain.height, args.cell);
  args.votes_in_row = TESSERA_ROUND_UP (
      launch->domain.width, tessera_device_packet_length (strip->device, launch->depth));

  launch->args              = &args;
  launch->buffers[BUFFER_B] = tessera_buffer_new (
      strip->device, sizeof (Vote) * args.votes_in_row * launch->domain.height,
      TESSERA_BUFFER_SCRATCH);
  launch->buffers[BUFFER_C] = tessera_buffer_new (
      strip->device, sizeof (gfloat) * args.cells_x * args.cells_y * args.bins,
      TESSERA_BUFFER_SCRATCH);
  tessera_strip_launch (strip);
  for (; args.first_row < args.cell; args.first_row = args.end_row)
    {
      args.end_row = MIN (args.first_row + TESSERA_LONGEST_LOOP / args.cell, args.cell);
      launch_items (
          strip, &tessera_kernel_hog_cells,
          TESSERA_DIVIDE_UP (args.cells_x, CELLS_AN_ITEM (strip->device->tuning.gpu_shape))
              * args.cells_y);
    }
  if (self->file)
    {
      write_blocks (self, strip, &args);
      return;
    }
  launch_items (strip, &tessera_kernel_glyphs_weigh, args.cells_x * args.cells_y);
  launch->kernel = &tessera_kernel_glyphs_draw;
  tessera_strip_launch (strip);
}

static TesseraPass
make_pass (Histograms *self)
{
  HogArgs       *args   = &self->args;
  TesseraDevice *device = self->source->device;
  gint           depth  = tessera_source_depth (self->source);
  gdouble        white  = tessera_white (depth);

  args->per_pixel  = (gfloat) (1.0 / (args->cell * args->cell));
  args->per_white  = (gfloat) (1 / (args->op.root ? sqrt (white) : white));
  args->half_width = (gfloat) MAX (args->cell / 28.0, 0.5);
  /* Reflection leaves no gradient across the source's edge, as in scikit-image. */
  return (TesseraPass){
    &tessera_kernel_hog_vote,
    .buffers = { [BUFFER_PLANE] = args->op.root && depth < 32 ? make_roots (device, depth) : NULL,
                 [BUFFER_A]     = make_bins (device, args) },
    .compute = histogram_strip,
    self,
    .halo      = 1,
    .alignment = args->cell,
    .border    = TESSERA_BORDER_REFLECT,
    .scratch_bytes
    = MAX (sizeof (Vote), (gdouble) sizeof (gfloat) * args->bins
                              * (self->file ? args->block * args->block : 1) * args->per_pixel)
  };
}

gint
tessera_histograms_count_blocks (const HogArgs *shape, gint pixels)
{
  return pixels / shape->cell - shape->block + 1;
}

gboolean
tessera_histograms_describe (const TesseraSource   *source,
                             const HogArgs         *shape,
                             TesseraDescriptorFile *file,
                             gdouble                share,
                             GError               **error)
{
  Histograms  self = { source, *shape, file };
  TesseraPass pass = make_pass (&self);

  /* Strips cover the blocks' first cells, and reach over the others. */
  pass.area            = source->area;
  pass.area.width      = tessera_histograms_count_blocks (shape, source->area.width) * shape->cell;
  pass.area.height     = tessera_histograms_count_blocks (shape, source->area.height) * shape->cell;
  pass.overhang        = (shape->block - 1) * shape->cell;
  pass.skips_selection = TRUE;
  return tessera_source_read (source, &pass, share, error);
}

gboolean
tessera_histograms_draw (const TesseraSource *source,
                         const TesseraSink   *sink,
                         const HogArgs       *shape,
                         const TesseraColor  *ink,
                         gdouble              gain,
                         GError             **error)
{
  Histograms  self    = { source, *shape };
  TesseraPass pass    = make_pass (&self);
  gboolean    is_dark = 0.3 * ink->rgba[0] + 0.59 * ink->rgba[1] + 0.11 * ink->rgba[2] < 0.28;

  self.args.gain = (gfloat) gain;
  self.args.rim  = is_dark ? (gfloat) tessera_white (tessera_source_depth (source)) : 0;
  tessera_sink_get_samples (sink, source, ink, self.args.ink);
  return tessera_source_draw (source, sink, &pass, 1, error);
}
