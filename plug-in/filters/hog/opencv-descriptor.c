#include "filters/hog/opencv-descriptor.h"

#include "ops/dense-hog.h"

/* Strips come row by row, so some whole columns are held until they can be written. */
#define MOST_HELD (1 << 24)
/* Votes that one launch weighs, for each compute unit.  It keeps a launch short. */
#define MOST_WEIGHED 2e7

typedef struct
{
  const HogArgs *shape;
  TesseraBuffer *factors;
  TesseraRect    area; /* in pixels */
  gint           rows, size;
  gfloat        *values;
} Columns;

static void
place_blocks (const Columns *self, const Domain *strip, const gfloat *values)
{
  gint cell = self->shape->cell, across = strip->width / cell;
  gint left = (strip->x - self->area.x) / cell, top = (strip->y - self->area.y) / cell;

  for (gint x = 0; x < across; x++)
    for (gint y = 0; y < strip->height / cell; y++)
      {
        gfloat *block = self->values + ((gsize) (left + x) * self->rows + top + y) * self->size;

        for (gint k = 0; k < self->size; k++)
          block[k] = values[((gsize) y * self->size + k) * across + x];
      }
}

static gboolean
describe_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  const Columns *self   = data;
  const HogArgs *shape  = self->shape;
  TesseraLaunch  launch = strip->launch;
  gint  across = launch.domain.width / shape->cell, rows = launch.domain.height / shape->cell;
  gsize size            = sizeof (gfloat) * across * rows * self->size;
  TesseraBuffer *blocks = tessera_strip_scratch (strip, 0, size);
  VoteShape      votes  = { shape->op.root, shape->full_circle, shape->bins };

  launch.domain.width += (shape->block - 1) * shape->cell;
  launch.domain.height += (shape->block - 1) * shape->cell;
  votes.votes_in_row       = tessera_dense_count_votes (launch.domain.width);
  launch.kernel            = &tessera_kernel_dense_vote;
  launch.args              = &votes;
  launch.buffers[BUFFER_B] = tessera_strip_scratch (
      strip, 1, 2 * sizeof (gfloat) * votes.votes_in_row * launch.domain.height);
  tessera_device_launch_spans (strip->device, &launch);
  tessera_dense_sum_blocks (&(BlockShape){ .cell         = shape->cell,
                                           .block        = shape->block,
                                           .bins         = shape->bins,
                                           .votes_in_row = votes.votes_in_row,
                                           .across       = across,
                                           .pitch        = across,
                                           .ring         = rows },
                            rows, self->factors, launch.buffers[BUFFER_B], blocks);
  place_blocks (self, &strip->launch.domain, tessera_buffer_download (blocks, size));
  return TRUE;
}

gboolean
tessera_opencv_describe (TesseraJob            *job,
                         const HogArgs         *shape,
                         TesseraDescriptorFile *file,
                         gdouble                share,
                         GError               **error)
{
  g_autoptr (TesseraBuffer) factors
      = tessera_dense_factors_new (job->device, shape->cell, shape->block);
  gint    columns = tessera_histograms_count_blocks (shape, job->area.width);
  Columns self
      = { shape, factors, job->area, tessera_histograms_count_blocks (shape, job->area.height),
          shape->block * shape->block * shape->bins };
  gint most = (gint) CLAMP (MOST_HELD / ((gdouble) self.rows * self.size), 1, columns);
  g_autofree gfloat *values = g_try_new (gfloat, (gsize) most * self.rows * self.size);
  TesseraPass        pass   = tessera_job_pass (job, NULL, describe_strip, &self);

  if (! values)
    return tessera_fail_no_memory (sizeof (gfloat) * most * self.rows * self.size, error);
  self.values                = values;
  self.area.height           = self.rows * shape->cell;
  pass.surfaces[BUFFER_MASK] = NULL;
  pass.border                = TESSERA_BORDER_REFLECT;
  pass.halo                  = 1;
  pass.overhang              = (shape->block - 1) * shape->cell;
  pass.alignment             = shape->cell;
  pass.most_pixels           = MOST_WEIGHED * job->device->units / self.size;
  /* A narrow strip's rows of votes are mostly margin. */
  pass.scratch_bytes = sizeof (gfloat) * MAX (4, (gdouble) self.size / (shape->cell * shape->cell));

  for (gint done = 0; done < columns; done += most)
    {
      gint n = MIN (most, columns - done);

      self.area.x     = job->area.x + done * shape->cell;
      self.area.width = n * shape->cell;
      pass.area       = self.area;
      if (! tessera_job_run_pass (job, &pass, share * n / (columns - share * done), error)
          || ! tessera_descriptor_file_add (file, &(TesseraRect){ 0, done, self.rows, n }, values,
                                            error))
        return FALSE;
    }
  return TRUE;
}
