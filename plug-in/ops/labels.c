#include "ops/labels.h"

#include <string.h>

#include "files/npy.h"
#include "ops/listing.h"

typedef struct
{
  const TesseraMatcher *criterion;
  PackArgs              args;
  TesseraBuffer        *bits;
} Packer;

static gboolean
pack_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  Packer        *self   = data;
  TesseraLaunch *launch = &strip->launch;

  tessera_matcher_examine (self->criterion, strip);
  launch->kernel            = &tessera_kernel_label_pack;
  launch->args              = &self->args;
  launch->buffers[BUFFER_A] = self->bits;
  launch->domain.items
      = launch->domain.height
        * TESSERA_DIVIDE_UP (launch->domain.width, self->args.words_each * WORD_BITS);
  tessera_device_launch (strip->device, launch);
  return TRUE;
}

TesseraBuffer *
tessera_bits_new (TesseraJob *job, const TesseraMatcher *criterion, gdouble share, GError **error)
{
  gint                      words = WORDS_IN_ROW (job->area.width);
  g_autoptr (TesseraBuffer) bits
      = tessera_buffer_new (job->device, sizeof (guint64) * words * job->area.height);
  Packer      packer = { criterion,
                         { job->area.x, job->area.y, words, job->device->tuning.gpu_shape ? 1 : words },
                         bits };
  TesseraPass pass   = tessera_job_pass (job, NULL, pack_strip, &packer);

  pass.alignment = WORD_BITS;
  tessera_matcher_extend (criterion, &pass);
  tessera_buffer_upload (bits, bits->size);
  return tessera_job_run_pass (job, &pass, share, error) ? g_steal_pointer (&bits) : NULL;
}

void
tessera_labels_allocate (TesseraLabels *self, TesseraDevice *device, guint32 end)
{
  self->end          = end;
  self->run_buffer   = tessera_buffer_new (device, sizeof (Run) * end);
  self->label_buffer = tessera_buffer_new (device, sizeof (guint32) * end);
  self->runs         = (Run *) self->run_buffer->host;
  self->labels       = (guint32 *) self->label_buffer->host;
}

static gboolean
list_runs (TesseraLabels     *self,
           TesseraJob        *job,
           const TesseraRect *area,
           TesseraBuffer     *bits,
           gboolean           background,
           GError           **error)
{
  LabelArgs     args   = { FALSE, area->width, area->height, background };
  TesseraLaunch launch = { &tessera_kernel_label_list, .domain.items = args.height, &args,
                           .buffers[BUFFER_BITS] = bits };

  *self = (TesseraLabels){ *area, .first_buffer = tessera_listing_count (job, &launch, error) };
  if (! self->first_buffer)
    return FALSE;
  self->firsts = (guint32 *) self->first_buffer->host;
  tessera_labels_allocate (self, job->device, tessera_listing_get_length (self->first_buffer));

  /* The outside is its own parent too. */
  tessera_buffer_upload (self->label_buffer, sizeof (guint32));
  args.lists                     = TRUE;
  launch.buffers[BUFFER_LIST]    = self->run_buffer;
  launch.buffers[BUFFER_PARENTS] = self->label_buffer;
  tessera_device_launch (job->device, &launch);
  return TRUE;
}

/* `bits` is given for the runs of a background, and then gets its holes filled. */
static void
link_runs (const TesseraLabels *self, TesseraJob *job, gboolean diagonal, TesseraBuffer *bits)
{
  LabelArgs     args   = { .width      = self->area.width,
                           .height     = self->area.height,
                           .background = bits != NULL,
                           .diagonal   = diagonal,
                           .runs       = (gint) self->end,
                           .runs_each  = tessera_runs_each (job->device) };
  TesseraLaunch launch = { &tessera_kernel_label_link,
                           .domain.items = TESSERA_DIVIDE_UP (args.runs - 1, args.runs_each), &args,
                           .buffers      = { [BUFFER_BITS]    = bits,
                                             [BUFFER_FIRSTS]  = self->first_buffer,
                                             [BUFFER_RUNS]    = self->run_buffer,
                                             [BUFFER_PARENTS] = self->label_buffer } };

  tessera_device_launch (job->device, &launch);
  if (! bits)
    return;
  launch.kernel       = &tessera_kernel_label_fill;
  launch.domain.items = args.height;
  tessera_device_launch (job->device, &launch);
}

gboolean
tessera_bits_fill_holes (TesseraJob *job, TesseraBuffer *bits, GError **error)
{
  g_auto (TesseraLabels) background = { 0 };

  if (! list_runs (&background, job, &job->area, bits, TRUE, error))
    return FALSE;
  link_runs (&background, job, FALSE, bits);
  return TRUE;
}

gboolean
tessera_labels_list (TesseraLabels     *self,
                     TesseraJob        *job,
                     const TesseraRect *area,
                     TesseraBuffer     *bits,
                     GError           **error)
{
  return list_runs (self, job, area, bits, FALSE, error);
}

void
tessera_labels_join (TesseraLabels *self, TesseraJob *job, gboolean diagonal)
{
  link_runs (self, job, diagonal, NULL);
}

gboolean
tessera_labels_link (TesseraLabels *self, TesseraJob *job, gboolean diagonal, GError **error)
{
  tessera_labels_join (self, job, diagonal);
  tessera_buffer_download (self->run_buffer, self->run_buffer->size);
  tessera_buffer_download (self->label_buffer, self->label_buffer->size);
  return tessera_device_check (job->device, error);
}

/* A parent comes before its child, so it has its number by then. */
void
tessera_labels_number (TesseraLabels *self)
{
  guint32 *labels = self->labels, pieces = 0;

  for (guint32 i = 1; i < self->end; i++)
    labels[i] = labels[i] == i ? ++pieces : labels[labels[i]];
  self->pieces = pieces;
}

void
tessera_labels_clear (TesseraLabels *self)
{
  tessera_buffer_free (self->run_buffer);
  tessera_buffer_free (self->first_buffer);
  tessera_buffer_free (self->label_buffer);
  *self = (TesseraLabels){ 0 };
}

guint32
tessera_labels_find (const TesseraLabels *self, gint x, gint y)
{
  guint32 first = self->firsts[y], end = self->firsts[y + 1];

  while (first < end)
    {
      guint32 middle = (first + end) / 2;

      if (self->runs[middle].right > x)
        end = middle;
      else
        first = middle + 1;
    }
  return first;
}

static void
whiten (guint8 *row, gint depth, gint left, gint right)
{
  if (depth == 32)
    for (gint x = left; x < right; x++)
      ((gfloat *) row)[x] = 1;
  else
    memset (row + left * depth / 8, 0xff, (gsize) (right - left) * depth / 8);
}

static void
read_mask (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraLabels *self = surface->data;
  gint                 left = rect->x - self->area.x, top = rect->y - self->area.y;

  for (gint y = top; y < top + rect->height; y++, pixels += stride)
    {
      memset (pixels, 0, rect->width * tessera_format_bytes (surface->format));
      for (guint32 i = tessera_labels_find (self, left, y);
           i < self->firsts[y + 1] && self->runs[i].left < left + rect->width; i++)
        if (self->labels[i])
          whiten (pixels, surface->format.depth, MAX (self->runs[i].left - left, 0),
                  MIN (self->runs[i].right - left, rect->width));
    }
}

TesseraSurface
tessera_labels_as_mask (const TesseraLabels *self, gint depth)
{
  return (TesseraSurface){ self->area, { depth, 1 }, read_mask, NULL, (gpointer) self };
}

gboolean
tessera_labels_write (const TesseraLabels *self, TesseraJob *job, const gchar *path, GError **error)
{
  const TesseraRect  *bounds = &job->source->bounds;
  TesseraOutputFile  *file   = tessera_job_open_side_file (job, path, error);
  g_autofree guint32 *row    = g_new (guint32, bounds->width);
  guint32             i      = 1;

  if (! file
      || ! tessera_npy_write_header (file, "<i4", (gint64[]){ bounds->height, bounds->width, -1 },
                                     error))
    return FALSE;
  for (gint y = 0; y < bounds->height; y++)
    {
      memset (row, 0, sizeof *row * bounds->width);
      for (; i < self->end && self->area.y + self->runs[i].y == y; i++)
        for (gint x = self->runs[i].left; x < self->runs[i].right; x++)
          row[self->area.x + x] = GUINT32_TO_LE (self->labels[i]);
      if (! tessera_output_file_write (file, row, sizeof *row * bounds->width, error))
        return FALSE;
    }
  return TRUE;
}
