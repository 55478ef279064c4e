#include "filters/hog/opencv-descriptor.h"

#include "filters/hog/dense.h"

/* Bands come row by row, so a strip of whole columns is held until it can be written. */
#define STRIP_VALUES (1 << 24)
/* Votes that one launch weighs, for each compute unit.  It keeps a launch short. */
#define MOST_WEIGHED 2e7

typedef struct
{
  const HogArgs *shape;
  TesseraBuffer *factors;
  TesseraRect    area; /* of the strip, in pixels */
  gint           rows, size;
  gfloat        *values;
} Strip;

static void
place_blocks (const Strip *self, const Frame *band, const gfloat *values)
{
  gint cell = self->shape->cell, across = band->width / cell;
  gint left = (band->x - self->area.x) / cell, top = (band->y - self->area.y) / cell;

  for (gint x = 0; x < across; x++)
    for (gint y = 0; y < band->height / cell; y++)
      {
        gfloat *block = self->values + ((gsize) (left + x) * self->rows + top + y) * self->size;

        for (gint k = 0; k < self->size; k++)
          block[k] = values[((gsize) y * self->size + k) * across + x];
      }
}

static gboolean
describe_band (TesseraBand *band, gpointer data, GError **error)
{
  const Strip   *self   = data;
  const HogArgs *shape  = self->shape;
  TesseraLaunch  launch = band->launch;
  gint  across = launch.frame.width / shape->cell, rows = launch.frame.height / shape->cell;
  gsize size            = sizeof (gfloat) * across * rows * self->size;
  TesseraBuffer *blocks = tessera_band_scratch (band, 0, size);
  VoteShape      votes  = { shape->op.root, shape->full_circle, shape->bins };

  launch.frame.width += (shape->block - 1) * shape->cell;
  launch.frame.height += (shape->block - 1) * shape->cell;
  votes.votes_in_row       = tessera_dense_count_votes (launch.frame.width);
  launch.kernel            = &tessera_kernel_dense_vote;
  launch.args              = &votes;
  launch.buffers[BUFFER_B] = tessera_band_scratch (
      band, 1, 2 * sizeof (gfloat) * votes.votes_in_row * launch.frame.height);
  tessera_device_launch_spans (band->device, &launch);
  tessera_dense_sum_blocks (&(BlockShape){ .cell         = shape->cell,
                                           .block        = shape->block,
                                           .bins         = shape->bins,
                                           .votes_in_row = votes.votes_in_row,
                                           .across       = across,
                                           .pitch        = across,
                                           .ring         = rows },
                            rows, self->factors, launch.buffers[BUFFER_B], blocks);
  place_blocks (self, &band->launch.frame, tessera_buffer_download (blocks, size));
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
  gint  columns = tessera_histograms_count_blocks (shape, job->area.width);
  Strip self
      = { shape, factors, job->area, tessera_histograms_count_blocks (shape, job->area.height),
          shape->block * shape->block * shape->bins };
  gint most = (gint) CLAMP (STRIP_VALUES / ((gdouble) self.rows * self.size), 1, columns);
  g_autofree gfloat *values = g_try_new (gfloat, (gsize) most * self.rows * self.size);
  TesseraPass        pass   = tessera_job_pass (job, NULL, describe_band, &self);

  if (! values)
    return tessera_fail_no_memory (sizeof (gfloat) * most * self.rows * self.size, error);
  self.values                = values;
  self.area.height           = self.rows * shape->cell;
  pass.surfaces[BUFFER_MASK] = NULL;
  pass.border                = TESSERA_BORDER_REFLECT;
  pass.halo                  = 1;
  pass.reach                 = (shape->block - 1) * shape->cell;
  pass.alignment             = shape->cell;
  pass.most_pixels           = MOST_WEIGHED * job->device->units / self.size;
  /* A narrow band's rows of votes are mostly margin. */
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
