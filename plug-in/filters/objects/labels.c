#include "filters/objects/labels.h"

#include <string.h>

#include "files/npy.h"
#include "filters/objects/listing.h"

typedef struct
{
  const TesseraCriterion *criterion;
  PackArgs                args;
  TesseraBuffer          *bits;
} Packer;

static gboolean
pack_band (TesseraBand *band, gpointer data, GError **error)
{
  Packer        *self   = data;
  TesseraLaunch *launch = &band->launch;

  tessera_criterion_examine (self->criterion, band);
  launch->kernel            = &tessera_kernel_label_pack;
  launch->args              = &self->args;
  launch->buffers[BUFFER_A] = self->bits;
  launch->frame.items
      = launch->frame.height
        * TESSERA_DIVIDE_UP (launch->frame.width, self->args.words_each * WORD_BITS);
  tessera_device_launch (band->device, launch);
  return TRUE;
}

TesseraBuffer *
tessera_bits_new (TesseraJob *job, const TesseraCriterion *criterion, gdouble share, GError **error)
{
  gint                      words = WORDS_IN_ROW (job->area.width);
  g_autoptr (TesseraBuffer) bits
      = tessera_buffer_new (job->device, sizeof (guint64) * words * job->area.height);
  Packer      packer = { criterion,
                         { job->area.x, job->area.y, words, job->device->tuning.gpu_shape ? 1 : words },
                         bits };
  TesseraPass pass   = tessera_job_pass (job, NULL, pack_band, &packer);

  pass.alignment = WORD_BITS;
  tessera_criterion_extend (criterion, &pass);
  tessera_buffer_upload (bits, bits->size);
  return tessera_job_run_pass (job, &pass, share, error) ? g_steal_pointer (&bits) : NULL;
}

void
tessera_labels_allocate (TesseraLabels *self, TesseraDevice *device, guint32 end)
{
  self->end          = end;
  self->chord_buffer = tessera_buffer_new (device, sizeof (Chord) * end);
  self->label_buffer = tessera_buffer_new (device, sizeof (guint32) * end);
  self->chords       = (Chord *) self->chord_buffer->host;
  self->labels       = (guint32 *) self->label_buffer->host;
}

static gboolean
list_chords (TesseraLabels     *self,
             TesseraJob        *job,
             const TesseraRect *area,
             TesseraBuffer     *bits,
             gboolean           background,
             GError           **error)
{
  LabelArgs     args   = { FALSE, area->width, area->height, background };
  TesseraLaunch launch = { &tessera_kernel_label_list, .frame.items = args.height, &args,
                           .buffers[BUFFER_BITS] = bits };

  *self = (TesseraLabels){ *area, .first_buffer = tessera_listing_count (job, &launch, error) };
  if (! self->first_buffer)
    return FALSE;
  self->firsts = (guint32 *) self->first_buffer->host;
  tessera_labels_allocate (self, job->device, tessera_listing_get_length (self->first_buffer));

  /* The outside is its own parent too. */
  tessera_buffer_upload (self->label_buffer, sizeof (guint32));
  args.lists                     = TRUE;
  launch.buffers[BUFFER_LIST]    = self->chord_buffer;
  launch.buffers[BUFFER_PARENTS] = self->label_buffer;
  tessera_device_launch (job->device, &launch);
  return TRUE;
}

/* `bits` is given for the chords of a background, and then gets its holes filled. */
static void
link_chords (const TesseraLabels *self, TesseraJob *job, gboolean diagonal, TesseraBuffer *bits)
{
  LabelArgs     args = { .width       = self->area.width,
                         .height      = self->area.height,
                         .background  = bits != NULL,
                         .diagonal    = diagonal,
                         .chords      = (gint) self->end,
                         .chords_each = tessera_chords_each (job->device) };
  TesseraLaunch launch
      = { &tessera_kernel_label_link,
          .frame.items = TESSERA_DIVIDE_UP (args.chords - 1, args.chords_each), &args,
          .buffers     = { [BUFFER_BITS]    = bits,
                           [BUFFER_FIRSTS]  = self->first_buffer,
                           [BUFFER_CHORDS]  = self->chord_buffer,
                           [BUFFER_PARENTS] = self->label_buffer } };

  tessera_device_launch (job->device, &launch);
  if (! bits)
    return;
  launch.kernel      = &tessera_kernel_label_fill;
  launch.frame.items = args.height;
  tessera_device_launch (job->device, &launch);
}

gboolean
tessera_bits_fill_holes (TesseraJob *job, TesseraBuffer *bits, GError **error)
{
  g_auto (TesseraLabels) background = { 0 };

  if (! list_chords (&background, job, &job->area, bits, TRUE, error))
    return FALSE;
  link_chords (&background, job, FALSE, bits);
  return TRUE;
}

gboolean
tessera_labels_list (TesseraLabels     *self,
                     TesseraJob        *job,
                     const TesseraRect *area,
                     TesseraBuffer     *bits,
                     GError           **error)
{
  return list_chords (self, job, area, bits, FALSE, error);
}

void
tessera_labels_join (TesseraLabels *self, TesseraJob *job, gboolean diagonal)
{
  link_chords (self, job, diagonal, NULL);
}

gboolean
tessera_labels_link (TesseraLabels *self, TesseraJob *job, gboolean diagonal, GError **error)
{
  tessera_labels_join (self, job, diagonal);
  tessera_buffer_download (self->chord_buffer, self->chord_buffer->size);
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
  tessera_buffer_free (self->chord_buffer);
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

      if (self->chords[middle].right > x)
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
           i < self->firsts[y + 1] && self->chords[i].left < left + rect->width; i++)
        if (self->labels[i])
          whiten (pixels, surface->format.depth, MAX (self->chords[i].left - left, 0),
                  MIN (self->chords[i].right - left, rect->width));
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
      for (; i < self->end && self->area.y + self->chords[i].y == y; i++)
        for (gint x = self->chords[i].left; x < self->chords[i].right; x++)
          row[self->area.x + x] = GUINT32_TO_LE (self->labels[i]);
      if (! tessera_output_file_write (file, row, sizeof *row * bounds->width, error))
        return FALSE;
    }
  return TRUE;
}
