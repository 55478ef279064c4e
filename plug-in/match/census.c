/* The table on the device starts small, since photographs have few colours.  If they do not fit, it
 * gets room for every pixel.  Only where memory does not allow that are the colours split into
 * parts, each of which is counted in a pass of its own.
 */
#include "match/census.h"

#include "base/memory.h"

#define NARROW_COLORS (1u << 24)
#define FIRST_SLOTS (1u << 22)
/* A slot of a hash table has a key, and then a count of 32 bits. */
#define KEY_BYTES 8
#define SLOT_BYTES 12
/* Below this, clearing and reading a slot for every 8-bit colour takes longer than hashing does. */
#define FEW_PIXELS 3e5

typedef struct
{
  CensusArgs args;

  GArray       *commonest;
  guint         top;
  guint64       distinct;
  TesseraTotals examined;
} Census;

/* Once the table is full, the rest of the pass is of no use. */
static void
count_strip (TesseraStrip *strip, gpointer notes)
{
  if (! ((CensusNotes *) tessera_buffer_download (notes, sizeof (guint32)))->full)
    tessera_strip_launch (strip);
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
collect (Census *self, const guint32 *counts, const guint32 *keys, const CensusNotes *notes)
{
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
count_part (Census *self, const TesseraSource *source, gboolean *full, GError **error)
{
  gsize                     size   = sizeof (guint32) * self->args.slots;
  g_autoptr (TesseraBuffer) counts = tessera_buffer_new_from (source->device, NULL, size);
  g_autoptr (TesseraBuffer) keys
      = tessera_buffer_new_from (source->device, NULL, self->args.hashed ? 2 * size : 1);
  TesseraBuffer *notes = tessera_buffer_new_from (source->device, NULL, sizeof (CensusNotes));
  TesseraPass    pass  = { &tessera_kernel_palette_census,
                           &self->args,
                           { [BUFFER_A] = counts, keys, notes },
                           &self->examined,
                           count_strip,
                           notes };

  self->examined = (TesseraTotals){ 0 };
  if (! tessera_source_read (source, &pass, 1.0 / (self->args.parts - self->args.part), error))
    return FALSE;
  *full = ((CensusNotes *) tessera_buffer_fetch (notes))->full != 0;
  if (! *full)
    collect (self, tessera_buffer_fetch (counts),
             self->args.hashed ? tessera_buffer_fetch (keys) : NULL, (CensusNotes *) notes->host);
  return tessera_device_check (source->device, error);
}

static guint32
count_slots (const TesseraSource *source, gdouble wanted, gsize bytes)
{
  guint32 slots = 1024;

  while (slots < wanted && 2 * bytes * slots <= source->device->max_buffer)
    slots *= 2;
  return slots;
}

/* The table takes at most a quarter of the memory. */
static guint32
count_most_slots (const TesseraSource *source)
{
  gdouble memory = (gdouble) tessera_get_memory ();

  if (source->device->memory > 0)
    memory = MIN (memory, (gdouble) source->device->memory);
  return count_slots (
      source, MIN (1.3 * tessera_source_count_pixels (source), memory / 8 / SLOT_BYTES), KEY_BYTES);
}

/* A census sees 16 bits from black to white, in which labels of 32 bits would fall together. */
static gboolean
check_range (const TesseraSource *source, GError **error)
{
  TesseraStretch range = tessera_source_depth (source) == 32 ? tessera_stretch_of (source->pixels)
                                                             : (TesseraStretch){ 0 };
  gboolean       is_narrow = tessera_encoding_get_white (&source->encoding) > G_MAXUINT16
                       && range.white > 0 && range.white < 1.0f / G_MAXUINT8;

  return (range.black > -0.5 && range.white < 1.5 && ! is_narrow)
         || tessera_fail (
             error,
             _ ("The picture's numbers do not run from black to white, so different ones would be counted as one color. For a TIFF file of labels, use Batch or the command, without the option 'within'."));
}

GArray *
tessera_census_take (const TesseraSource *source,
                     const TesseraMatch  *settings,
                     guint                top,
                     gdouble              share,
                     guint64             *distinct,
                     guint64             *total,
                     GError             **error)
{
  g_autoptr (GArray) commonest = g_array_new (FALSE, FALSE, sizeof (TesseraCensusEntry));
  Census             self      = { .commonest = commonest, .top = top };
  CensusArgs        *args      = &self.args;
  TesseraProgress    stage     = *tessera_progress_begin (source->progress, share);

  if (! check_range (source, error))
    return NULL;
  args->least_alpha = tessera_classifier_least_alpha (source, settings);
  args->hashed
      = tessera_source_depth (source) > 8 || tessera_source_count_pixels (source) < FEW_PIXELS;
  args->slots = args->hashed ? count_slots (
                    source, MIN (2 * tessera_source_count_pixels (source), FIRST_SLOTS), KEY_BYTES)
                             : count_slots (source, NARROW_COLORS, sizeof (guint32));
  args->parts = args->hashed ? 1 : NARROW_COLORS / args->slots;
  while (args->part < args->parts)
    {
      /* A stage takes a share of all that is left, so each part reports through this one. */
      TesseraSource part = *source;
      gboolean      full;

      part.progress = &(TesseraProgress){ tessera_progress_pass_on, &stage,
                                          (gdouble) args->part / args->parts };
      if (! count_part (&self, &part, &full, error))
        return NULL;
      args->part++;
      if (full)
        {
          if (args->slots < count_most_slots (source))
            args->slots = count_most_slots (source);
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
