#include "gimp/measurement.h"

#include "gimp/layers.h"
#include "gimp/parasites.h"
#include "job/edits.h"
#include "job/provenance.h"

#define PARASITE "tessera-measurement"
#define FORMAT 1
/* The pixels within this distance of a correction tell whether it still lies where it was made. */
#define REACH 4

/* The parasite holds this as an options string. */
typedef struct
{
  gint          format, serial;
  gchar        *filter, *settings, *picture, *made;
  gint          examined; /* the tattoo of the channel with the selection before that, or 0 */
  GeglRectangle bounds;   /* of that selection */
} Record;

#define AT(member) offsetof (Record, member)

static const TesseraParam params[] = {
  { "format", TESSERA_PARAM_INT, AT (format), "0", .max = G_MAXINT },
  { "serial", TESSERA_PARAM_INT, AT (serial), "0", .max = G_MAXINT - 1 },
  { "filter-name", TESSERA_PARAM_STRING, AT (filter), "" },
  { "settings", TESSERA_PARAM_STRING, AT (settings), "" },
  { "picture", TESSERA_PARAM_STRING, AT (picture), "" },
  { "made-selection", TESSERA_PARAM_STRING, AT (made), "" },
  { "examined", TESSERA_PARAM_INT, AT (examined), "0", .max = G_MAXINT },
  { "examined-x", TESSERA_PARAM_INT, AT (bounds.x), "0", .max = TESSERA_LONGEST_SIDE },
  { "examined-y", TESSERA_PARAM_INT, AT (bounds.y), "0", .max = TESSERA_LONGEST_SIDE },
  { "examined-width", TESSERA_PARAM_INT, AT (bounds.width), "0", .max = TESSERA_LONGEST_SIDE },
  { "examined-height", TESSERA_PARAM_INT, AT (bounds.height), "0", .max = TESSERA_LONGEST_SIDE },
  { NULL },
};

static const TesseraSchema schema = { params, sizeof (Record) };

/* NULL if the item has none.  Of a later format, the first three words are read all the same. */
static Record *
read_record (TesseraHandle item)
{
  g_autofree gchar *text   = tessera_item_get_text (item, PARASITE);
  Record           *record = text ? tessera_settings_new (&schema) : NULL;

  if (record && ! tessera_settings_parse (record, text, NULL))
    record->format = 0;
  return record;
}

static GArray *
list_holders (TesseraHandle image, TesseraHandle drawable)
{
  GArray *items = tessera_image_list_leaves (image);

  return drawable == TESSERA_NONE ? items : g_array_append_val (items, drawable);
}

static gint
find_last_serial (TesseraHandle image, TesseraHandle drawable)
{
  g_autoptr (GArray) items = list_holders (image, drawable);
  gint               last  = 0;

  for (guint i = 0; i < items->len; i++)
    {
      g_autoptr (TesseraSettings) record = read_record (g_array_index (items, TesseraHandle, i));

      last = record ? MAX (last, ((const Record *) record)->serial) : last;
    }
  return last;
}

/* A checksum of the drawable's size, and of its pixels around each correction. */
static gchar *
describe_picture (TesseraHandle drawable, const TesseraSettings *settings)
{
  g_autoptr (GArray) edits    = tessera_settings_have_edits (settings)
                                    ? tessera_edits_parse (tessera_settings_get_edits (settings), NULL)
                                    : NULL;
  g_autoptr (GArray) windows  = g_array_new (FALSE, FALSE, sizeof (GeglRectangle));
  GeglRectangle      bounds   = tessera_drawable_get_bounds (drawable);
  gboolean           merged   = ((const TesseraCommon *) settings)->merged;
  g_autofree gchar  *checksum = NULL;

  if (! edits)
    return g_strdup ("");
  for (guint i = 0; i < edits->len; i++)
    {
      const TesseraEdit *edit = &g_array_index (edits, TesseraEdit, i);
      gdouble            x    = (edit->from.x + edit->to.x) / 2 - (merged ? bounds.x : 0),
              y               = (edit->from.y + edit->to.y) / 2 - (merged ? bounds.y : 0);

      g_array_append_vals (windows,
                           (&(GeglRectangle){ (gint) CLAMP (x, 0, bounds.width) - REACH,
                                              (gint) CLAMP (y, 0, bounds.height) - REACH,
                                              2 * REACH + 1, 2 * REACH + 1 }),
                           1);
    }
  checksum = tessera_drawable_get_checksum (drawable, (const GeglRectangle *) windows->data,
                                            windows->len);
  return g_strdup_printf ("%dx%d-%s", bounds.width, bounds.height, checksum);
}

static void
open_record (TesseraMeasurement *self, TesseraHandle image, const Record *record)
{
  g_autofree gchar *picture = NULL;

  self->source   = tessera_layer_find_measured (image, self->holder);
  self->settings = tessera_settings_new (&self->filter->schema);
  if (record->format != FORMAT || ! tessera_settings_parse (self->settings, record->settings, NULL))
    {
      g_clear_pointer (&self->settings, tessera_settings_free);
      self->problem = _ (
          "The stored settings and corrections cannot be read. They may be from a later Tessera.");
      return;
    }
  picture = describe_picture (self->source, self->settings);
  if (! g_str_equal (picture, record->picture))
    self->problem = _ (
        "The picture has changed since its corrections were made, so they may be in the wrong places.");
  self->made.before = record->examined ? gimp_image_get_channel_by_tattoo (image, record->examined)
                                       : TESSERA_NONE;
  self->made.bounds = record->bounds;
  if (*record->made && (! record->examined || self->made.before != TESSERA_NONE))
    self->made.checksum = g_strdup (record->made);
}

void
tessera_measurement_find (TesseraMeasurement  *self,
                          TesseraHandle        image,
                          TesseraHandle        drawable,
                          const TesseraFilter *filter)
{
  g_autoptr (GArray)          items  = list_holders (image, drawable);
  g_autoptr (TesseraSettings) newest = NULL;

  for (guint i = 0; i < items->len; i++)
    {
      TesseraHandle               item   = g_array_index (items, TesseraHandle, i);
      g_autoptr (TesseraSettings) read   = read_record (item);
      const Record               *record = read;
      const TesseraFilter        *own = record ? tessera_filter_find (record->filter, NULL) : NULL;

      if (! own || (filter && own != filter)
          || (newest && record->serial <= ((const Record *) newest)->serial)
          || (drawable != TESSERA_NONE && item != drawable
              && tessera_layer_find_measured (image, item) != drawable))
        continue;
      tessera_settings_free (newest);
      newest       = g_steal_pointer (&read);
      self->filter = own;
      self->holder = item;
    }
  if (newest)
    open_record (self, image, newest);
}

void
tessera_measurement_clear (TesseraMeasurement *self)
{
  tessera_settings_free (self->settings);
  g_free (self->made.checksum);
  *self = (TesseraMeasurement){ 0 };
}

gboolean
tessera_item_holds_other_corrections (TesseraHandle item, const TesseraFilter *filter)
{
  g_autoptr (TesseraSettings) read   = read_record (item);
  const Record               *record = read;
  const TesseraFilter        *own    = record ? tessera_filter_find (record->filter, NULL) : NULL;

  /* Only a run with corrections describes its picture. */
  return record && own != filter && *record->picture;
}

void
tessera_measurement_store (TesseraHandle               holder,
                           guint                       flags,
                           const TesseraInput         *input,
                           const TesseraJob           *job,
                           const TesseraMadeSelection *made)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&schema);
  Record                     *record   = settings;
  g_autofree gchar           *options  = tessera_settings_describe (
                 job->settings, TESSERA_RECORD_DRAWING | TESSERA_RECORD_IMAGE | TESSERA_RECORD_NO_SCALE);
  g_autofree gchar *picture = describe_picture (input->drawable, job->settings), *text = NULL;

  record->format = FORMAT;
  record->serial = find_last_serial (input->image, input->drawable) + 1;
  tessera_settings_set (settings, "filter-name", job->filter->name, NULL);
  tessera_settings_set (settings, "settings", options, NULL);
  tessera_settings_set (settings, "picture", picture, NULL);
  if (made->checksum)
    tessera_settings_set (settings, "made-selection", made->checksum, NULL);
  if (made->checksum && made->before != TESSERA_NONE)
    {
      record->examined = (gint) gimp_item_get_tattoo (made->before);
      record->bounds   = made->bounds;
    }
  text = tessera_settings_to_options (settings);
  tessera_item_set_text (holder, PARASITE, flags, text);
}
