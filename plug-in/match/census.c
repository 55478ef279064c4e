/* The table on the device starts small, since photographs have few colours.  If they do not fit, it
 * gets room for every pixel.  Only where memory does not allow that are the colours split into
 * parts, each of which is counted in a pass of its own.
 */
#include "match/census.h"

#define NARROW_COLORS (1u << 24)
#define FIRST_SLOTS (1u << 22)
/* A slot of a hash table has a key, and then a count of 32 bits. */
#define KEY_BYTES 8
#define SLOT_BYTES 12
/* Below this, clearing and reading a slot for every 8-bit colour takes longer than hashing does. */
#define FEW_PIXELS 3e5

typedef struct
{
  const TesseraMatcher *within;
  CensusArgs            args;
  TesseraBuffer        *counts, *keys, *notes;
  GArray               *commonest;
  guint                 top;
  guint64               distinct;
  TesseraTotals         examined;
} Census;

static gboolean
census_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  Census       *self = data;
  TesseraLaunch launch;

  tessera_matcher_examine (self->within, strip);
  launch                   = strip->launch;
  launch.kernel            = &tessera_kernel_palette_census;
  launch.args              = &self->args;
  launch.buffers[BUFFER_A] = self->counts;
  launch.buffers[BUFFER_B] = self->keys;
  launch.buffers[BUFFER_C] = self->notes;
  /* Once the table is full, the rest of the pass is of no use. */
  if (! ((CensusNotes *) tessera_buffer_download (self->notes, sizeof (guint32)))->full)
    tessera_strip_tally (strip, &launch, &self->examined);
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
  const guint32 *keys
      = self->args.hashed ? tessera_buffer_download (self->keys, self->keys->size) : NULL;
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
  g_autoptr (TesseraBuffer) keys
      = tessera_buffer_new (job->device, self->args.hashed ? 2 * size : 1);
  g_autoptr (TesseraBuffer) notes = tessera_buffer_new (job->device, sizeof (CensusNotes));
  TesseraPass               pass  = tessera_job_pass (job, NULL, census_strip, self);

  tessera_matcher_extend (self->within, &pass);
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
count_slots (const TesseraJob *job, gdouble wanted, gsize bytes)
{
  guint32 slots = 1024;

  while (slots < wanted && 2 * bytes * slots <= job->device->max_buffer)
    slots *= 2;
  return slots;
}

/* The table takes at most a quarter of the memory. */
static guint32
count_most_slots (const TesseraJob *job)
{
  gdouble memory = (gdouble) tessera_get_memory ();

  if (job->device->memory > 0)
    memory = MIN (memory, (gdouble) job->device->memory);
  return count_slots (job, MIN (1.3 * tessera_job_pixels (job), memory / 8 / SLOT_BYTES),
                      KEY_BYTES);
}

/* A census sees 16 bits from black to white, in which labels of 32 bits would fall together. */
static gboolean
check_range (const TesseraJob *job, GError **error)
{
  TesseraStretch range
      = tessera_job_depth (job) == 32 ? tessera_stretch_of (job->source) : (TesseraStretch){ 0 };
  gboolean is_narrow = tessera_encoding_get_white (&job->encoding) > G_MAXUINT16 && range.white > 0
                       && range.white < 1.0f / G_MAXUINT8;

  return (range.black > -0.5 && range.white < 1.5 && ! is_narrow)
         || tessera_fail (
             error, TESSERA_ERROR_FAILED,
             _ ("The picture's numbers do not run from black to white, so different ones would be counted as one color. For a TIFF file of labels, use Batch or the command, without within."));
}

GArray *
tessera_census_take (TesseraJob           *job,
                     const TesseraMatch   *settings,
                     const TesseraMatcher *within,
                     guint                 top,
                     gdouble               share,
                     guint64              *distinct,
                     guint64              *total,
                     GError              **error)
{
  g_autoptr (GArray) commonest = g_array_new (FALSE, FALSE, sizeof (TesseraCensusEntry));
  Census             self      = { within, .commonest = commonest, .top = top };
  CensusArgs        *args      = &self.args;
  TesseraProgress    step      = *tessera_job_step (job, share);

  if (! check_range (job, error))
    return NULL;
  args->least_alpha = tessera_classifier_least_alpha (job, settings);
  args->hashed      = tessera_job_depth (job) > 8 || tessera_job_pixels (job) < FEW_PIXELS;
  args->slots       = args->hashed
                          ? count_slots (job, MIN (2 * tessera_job_pixels (job), FIRST_SLOTS), KEY_BYTES)
                          : count_slots (job, NARROW_COLORS, sizeof (guint32));
  args->parts       = args->hashed ? 1 : NARROW_COLORS / args->slots;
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
          if (args->slots < count_most_slots (job))
            args->slots = count_most_slots (job);
          else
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
