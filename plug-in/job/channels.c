#include "job/channels.h"

#include <string.h>

#include "base/suggest.h"
#include "job/job.h"

gboolean
tessera_reading_takes_numbers (const TesseraReading *self)
{
  return (self->levels || self->labels) && ! self->colors;
}

gboolean
tessera_check_numbers (const TesseraEncoding *encoding,
                       const TesseraReading  *reading,
                       GError               **error)
{
  return encoding->numbers != TESSERA_NUMBERS_RESCALED || ! tessera_reading_takes_numbers (reading)
         || tessera_fail (
             error,
             _ ("GIMP changes the numbers of such a file as it opens it, so its levels would be wrong. Measure a TIFF file with Batch or the command, which read TIFF themselves. Convert other formats to TIFF first, with a program that keeps their numbers."));
}

gboolean
tessera_partner_differs_from (const TesseraPartnerPlan *self,
                              const TesseraReading     *reading,
                              const TesseraEncoding    *encoding)
{
  return (self->as_stored && encoding->seen != encoding->stored)
         || encoding->numbers >= TESSERA_NUMBERS_PACKED_WHOLE
         || tessera_reading_takes_numbers (&self->reading)
                != tessera_reading_takes_numbers (reading);
}

gboolean
tessera_text_names_partner (const gchar *text)
{
  return strchr (text, ':') != NULL;
}

/* Steps over the word and its colon, if the text starts with them. */
static gboolean
take_word (const gchar **text, const gchar *word)
{
  gsize    length = strlen (word);
  gboolean is_there
      = g_str_has_prefix (*text, word) && ((*text)[length] == ':' || ! (*text)[length]);

  *text += is_there ? length + ((*text)[length] == ':') : 0;
  return is_there;
}

static gboolean
refuse_text (const gchar *text, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree gchar     *list  = NULL;

  for (gint measure = 0; measure <= MEASURE_HEMATOXYLIN; measure++)
    g_ptr_array_add (names, (gpointer) tessera_measures[measure].name);
  list = tessera_join_names (names);
  tessera_refuse (
      error, _ ("'%s' names no channel. Give band:N, layer:NAME, file:FROM/TO, or one of: %s."),
      text, list);
  tessera_suggest (text, names, "", error);
  return FALSE;
}

static gboolean
parse_files (const gchar *text, TesseraPartnerPlan *partner, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "/", -1);

  if (g_strv_length (parts) != 2 || ! *parts[0] || g_str_equal (parts[0], parts[1])
      || strchr (text, '\\'))
    return tessera_refuse (
        error,
        _ ("'file:%s' does not say how the two names differ. For well1_dna.tif and well1_gfp.tif, write file:dna/gfp."),
        text);
  *partner = (TesseraPartnerPlan){ TESSERA_PARTNER_FILE, .from = g_intern_string (parts[0]),
                                   g_intern_string (parts[1]) };
  return TRUE;
}

static gboolean
parse (const gchar *text, gint *measure, TesseraPartnerPlan *partner, GError **error)
{
  const gchar *rest = text;
  guint64      band;

  for (*measure = MEASURE_HEMATOXYLIN;
       ! take_word (&rest, tessera_measures[*measure].name) && *measure > MEASURE_LUMA;)
    --*measure;
  if (rest > text && ! *rest)
    return TRUE;
  if (take_word (&rest, "file"))
    return parse_files (rest, partner, error);
  if (g_str_has_prefix (rest, "layer:") && take_word (&rest, "layer") && *rest)
    *partner = (TesseraPartnerPlan){ TESSERA_PARTNER_LAYER, .layer = g_intern_string (rest) };
  else if (rest == text && take_word (&rest, "band")
           && g_ascii_string_to_unsigned (rest, 10, 1, G_MAXUINT16, &band, NULL))
    *partner = (TesseraPartnerPlan){ TESSERA_PARTNER_BAND, (gint) band };
  return partner->kind != TESSERA_PARTNER_SELF || refuse_text (text, error);
}

static gboolean
are_same (const TesseraPartnerPlan *a, const TesseraPartnerPlan *b)
{
  return a->kind == b->kind && a->band == b->band && a->layer == b->layer && a->from == b->from
         && a->to == b->to && a->reading.colors == b->reading.colors
         && a->as_stored == b->as_stored;
}

gboolean
tessera_job_plan_partner (TesseraJob               *job,
                          const TesseraPartnerPlan *partner,
                          guint                    *index,
                          GError                  **error)
{
  TesseraPlan *plan = &job->plan;

  for (*index = 0; *index < plan->n_partners && ! are_same (&plan->partners[*index], partner);)
    ++*index;
  if (*index == TESSERA_MOST_PARTNERS)
    return tessera_refuse (error, _ ("At most %d channels can be measured at once."),
                           TESSERA_MOST_PARTNERS);
  plan->n_partners       = MAX (plan->n_partners, *index + 1);
  plan->partners         = g_renew (TesseraPartnerPlan, plan->partners, plan->n_partners);
  plan->partners[*index] = *partner;
  return TRUE;
}

gboolean
tessera_job_plan_channel (TesseraJob     *job,
                          const gchar    *text,
                          TesseraChannel *channel,
                          GError        **error)
{
  TesseraPartnerPlan partner = { TESSERA_PARTNER_SELF };

  *channel = (TesseraChannel){ g_intern_string (text) };
  if (! parse (text, &channel->measure, &partner, error))
    return FALSE;
  if (partner.kind == TESSERA_PARTNER_LAYER && job->in_batch)
    return tessera_refuse (
        error,
        _ ("'%s' needs an image that is open in GIMP. For files, give file:FROM/TO or band:N."),
        text);
  partner.reading = (TesseraReading){ .levels = TRUE,
                                      .colors = tessera_measure_needs_colors (channel->measure) };
  /* A stain's density is defined on the colours as they look. */
  partner.as_stored = ! tessera_measure_is_stain (channel->measure);
  return tessera_job_plan_partner (job, &partner, &channel->partner, error);
}

gboolean
tessera_job_open_channel (const TesseraJob     *job,
                          const TesseraChannel *channel,
                          TesseraSource        *source,
                          gint                 *measure,
                          GError              **error)
{
  const TesseraPartnerPlan *wanted  = &job->plan.partners[channel->partner];
  const TesseraPartner     *partner = job->partners ? &job->partners[channel->partner] : NULL;
  gint                      colors;

  *source           = job->source;
  source->selection = NULL;
  *measure          = channel->measure;
  if (partner && partner->pixels)
    {
      source->pixels   = partner->pixels;
      source->encoding = partner->encoding;
    }
  else if (wanted->kind > TESSERA_PARTNER_BAND)
    return tessera_fail (
        error,
        _ ("'%s' is a layer or a file beside the picture, which only a dialog, a script or a batch can read."),
        channel->text);
  colors = source->pixels->format.channels < 3 ? 1 : 3;

  /* A batch reads the band alone, and in GIMP it is one of the layer's colours. */
  if (wanted->kind == TESSERA_PARTNER_BAND && ! job->in_batch)
    {
      if (wanted->band > colors)
        return tessera_fail (error, _ ("It has no band %d: its last is %d."), wanted->band, colors);
      *measure = MEASURE_RED + wanted->band - 1;
    }
  else if (wanted->reading.colors && colors == 1)
    return tessera_fail (
        error,
        _ ("'%s' needs a picture in color, and this one is gray. Give luma for its levels, or band:N for another channel of its file."),
        channel->text);
  return tessera_check_numbers (&source->encoding, &wanted->reading, error);
}
