/* The descriptor that cv2.HOGDescriptor gives for a window of the picture's size. */
#include "filters/hog/histograms.h"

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
place_blocks (const Columns *self, const TesseraRect *strip, const gfloat *values)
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

static void
describe_strip (TesseraStrip *strip, gpointer data)
{
  const Columns *self   = data;
  const HogArgs *shape  = self->shape;
  TesseraLaunch *launch = &strip->launch;
  gint           across = strip->rect.width / shape->cell, rows = strip->rect.height / shape->cell;
  TesseraBuffer *blocks = tessera_buffer_new (
      strip->device, sizeof (gfloat) * across * rows * self->size, TESSERA_BUFFER_SHARED);
  VoteShape votes = { shape->op.root, shape->full_circle, shape->bins };

  launch->domain.width += (shape->block - 1) * shape->cell;
  launch->domain.height += (shape->block - 1) * shape->cell;
  votes.votes_in_row        = tessera_dense_count_votes (launch->domain.width);
  launch->args              = &votes;
  launch->buffers[BUFFER_B] = tessera_buffer_new (
      strip->device, 2 * sizeof (gfloat) * votes.votes_in_row * launch->domain.height,
      TESSERA_BUFFER_SCRATCH);
  tessera_strip_launch (strip);
  tessera_dense_sum_blocks (&(BlockShape){ .cell         = shape->cell,
                                           .block        = shape->block,
                                           .bins         = shape->bins,
                                           .votes_in_row = votes.votes_in_row,
                                           .across       = across,
                                           .pitch        = across,
                                           .ring         = rows },
                            rows, self->factors, launch->buffers[BUFFER_B], blocks);
  place_blocks (self, &strip->rect, tessera_buffer_fetch (blocks));
}

gboolean
tessera_opencv_describe (const TesseraSource   *source,
                         const HogArgs         *shape,
                         TesseraDescriptorFile *file,
                         gdouble                share,
                         GError               **error)
{
  g_autoptr (TesseraBuffer) factors
      = tessera_dense_factors_new (source->device, shape->cell, shape->block);
  gint    columns = tessera_histograms_count_blocks (shape, source->area.width);
  Columns self    = { shape, factors, source->area,
                      tessera_histograms_count_blocks (shape, source->area.height),
                      shape->block * shape->block * shape->bins };
  gint    most    = (gint) CLAMP (MOST_HELD / ((gdouble) self.rows * self.size), 1, columns);
  g_autofree gfloat *values = g_try_new (gfloat, (gsize) most * self.rows * self.size);
  TesseraPass        pass   = { &tessera_kernel_dense_vote,
                                .compute = describe_strip,
                                &self,
                                .halo            = 1,
                                .overhang        = (shape->block - 1) * shape->cell,
                                .alignment       = shape->cell,
                                .border          = TESSERA_BORDER_REFLECT,
                                .skips_selection = TRUE };

  if (! values)
    return tessera_fail_no_memory (sizeof (gfloat) * most * self.rows * self.size, error);
  self.values      = values;
  self.area.height = self.rows * shape->cell;
  pass.most_pixels = MOST_WEIGHED * source->device->units / self.size;
  /* A narrow strip's rows of votes are mostly margin. */
  pass.scratch_bytes = sizeof (gfloat) * MAX (4, (gdouble) self.size / (shape->cell * shape->cell));

  for (gint done = 0; done < columns; done += most)
    {
      gint n = MIN (most, columns - done);

      self.area.x     = source->area.x + done * shape->cell;
      self.area.width = n * shape->cell;
      pass.area       = self.area;
      if (! tessera_source_read (source, &pass, share * n / (columns - share * done), error)
          || ! tessera_descriptor_file_add (file, &(TesseraRect){ 0, done, self.rows, n }, values,
                                            error))
        return FALSE;
    }
  return TRUE;
}
