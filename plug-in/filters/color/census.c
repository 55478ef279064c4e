/* The table on the device has a bounded size.  If the colours do not fit, they
 * are split into parts, and each part is counted in a pass of its own.
 */
#include "filters/color/census.h"

#define NARROW_COLORS (1u << 24)
#define MOST_DEEP_SLOTS (1u << 23)

typedef struct
{
  const TesseraCriterion *within;
  CensusArgs              args;
  gboolean                deep;
  TesseraBuffer          *counts, *keys, *notes;
  GArray                 *commonest;
  guint                   top;
  guint64                 distinct;
  TesseraTotals           examined;
} Census;

static gboolean
census_band (TesseraBand *band, gpointer data, GError **error)
{
  Census       *self = data;
  TesseraLaunch launch;

  tessera_criterion_examine (self->within, band);
  launch                   = band->launch;
  launch.kernel            = &tessera_kernel_palette_census;
  launch.args              = &self->args;
  launch.buffers[BUFFER_A] = self->counts;
  launch.buffers[BUFFER_B] = self->keys;
  launch.buffers[BUFFER_C] = self->notes;
  /* Once the table is full, the rest of the pass is of no use. */
  if (! ((CensusNotes *) tessera_buffer_download (self->notes, sizeof (guint32)))->full)
    tessera_band_tally (band, &launch, &self->examined);
  return TRUE;
}

static gint
commonest_first (gconstpointer a, gconstpointer b)
{
  const TesseraCensusEntry *first = a, *second = b;

  if (first->count != second->count)
    return first->count > second->count ? -1 : 1;
  return first->color < second->color ? -1 : first->color > second->color;
}

static void
keep_top (Census *self)
{
  g_array_sort (self->commonest, commonest_first);
  g_array_set_size (self->commonest, MIN (self->commonest->len, self->top));
}

static void
collect (Census *self, const CensusNotes *notes)
{
  const guint32 *counts = tessera_buffer_download (self->counts, self->counts->size);
  const guint32 *keys = self->deep ? tessera_buffer_download (self->keys, self->keys->size) : NULL;
  TesseraCensusEntry bar = { G_MAXUINT64, 0 };

  for (gsize slot = 0; slot < self->args.slots; slot++)
    {
      TesseraCensusEntry entry
          = { (guint64) self->args.part * self->args.slots + slot, counts[slot] };

      for (guint32 i = 0; i < MIN (notes->wraps, MOST_WRAPS); i++)
        entry.count += (guint64) (notes->wrapped[i] == slot) << 32;
      if (entry.count == 0)
        continue;
      if (keys)
        entry.color
            = (guint64) (keys[2 * slot] & ~KEY_TAKEN) << 24 | (keys[2 * slot + 1] & ~KEY_TAKEN);
      self->distinct++;
      if (commonest_first (&entry, &bar) < 0)
        g_array_append_val (self->commonest, entry);
      if (self->commonest->len > 2 * self->top)
        {
          keep_top (self);
          bar = g_array_index (self->commonest, TesseraCensusEntry, self->top - 1);
        }
    }
}

static gboolean
count_part (Census                *self,
            TesseraJob            *job,
            const TesseraProgress *progress,
            gboolean              *full,
            GError               **error)
{
  gsize                     size   = sizeof (guint32) * self->args.slots;
  g_autoptr (TesseraBuffer) counts = tessera_buffer_new (job->device, size);
  g_autoptr (TesseraBuffer) keys   = tessera_buffer_new (job->device, self->deep ? 2 * size : 1);
  g_autoptr (TesseraBuffer) notes  = tessera_buffer_new (job->device, sizeof (CensusNotes));
  TesseraPass               pass   = tessera_job_pass (job, NULL, census_band, self);

  tessera_criterion_extend (self->within, &pass);
  self->examined = (TesseraTotals){ 0 };
  tessera_buffer_upload (self->counts = counts, counts->size);
  tessera_buffer_upload (self->keys = keys, keys->size);
  tessera_buffer_upload (self->notes = notes, notes->size);
  if (! tessera_pass_run (&pass, job->device, progress, error))
    return FALSE;
  *full = ((CensusNotes *) tessera_buffer_download (notes, notes->size))->full != 0;
  if (! *full)
    collect (self, (CensusNotes *) notes->host);
  return tessera_device_check (job->device, error);
}

static guint32
count_slots (const TesseraJob *job, gboolean deep)
{
  gdouble wanted = deep ? MIN (2 * tessera_job_pixels (job), MOST_DEEP_SLOTS) : NARROW_COLORS;
  guint32 slots  = 1024;

  while (slots < wanted && (gsize) 2 * slots * (deep ? 8 : 4) <= job->device->max_buffer)
    slots *= 2;
  return slots;
}

GArray *
tessera_census_take (TesseraJob             *job,
                     const TesseraMatch     *settings,
                     const TesseraCriterion *within,
                     guint                   top,
                     gdouble                 share,
                     guint64                *distinct,
                     guint64                *total,
                     GError                **error)
{
  g_autoptr (GArray) commonest = g_array_new (FALSE, FALSE, sizeof (TesseraCensusEntry));
  Census self = { within, .deep = tessera_job_depth (job) > 8, .commonest = commonest, .top = top };
  CensusArgs     *args = &self.args;
  TesseraProgress step = *tessera_job_step (job, share);

  args->least_alpha = tessera_matcher_least_alpha (job, settings);
  args->slots       = count_slots (job, self.deep);
  args->parts       = self.deep ? 1 : NARROW_COLORS / args->slots;
  while (args->part < args->parts)
    {
      TesseraProgress progress
          = { step.func, step.data, step.start + step.share * args->part / args->parts,
              step.share / args->parts };
      gboolean full;

      if (! count_part (&self, job, &progress, &full, error))
        return NULL;
      args->part++;
      if (full)
        {
          args->parts *= 2;
          args->part = self.distinct = 0;
          g_array_set_size (commonest, 0);
        }
    }
  keep_top (&self);
  *distinct = self.distinct;
  *total    = (guint64) self.examined.sums[0];
  return g_steal_pointer (&commonest);
}
