/* The numbers that a filter takes from beside its source: another measure of it, a band of its
 * file, another layer, or a paired file.  The plan lists the pictures that this needs, which are
 * called partners, and the front end opens them.  docs/intensities.md has the texts that name them.
 */
#pragma once

#include "job/table.h"
#include "ops/source.h"

/* What a filter looks at.  That decides how a file is read whose numbers are not the colours that
 * it shows, such as one that ImageJ saved with a lookup table.
 */
typedef struct
{
  gboolean levels; /* it compares or reports the picture's own numbers */
  gboolean colors; /* it needs the colours that are shown */
  gboolean labels; /* it only tells each number from every other */
} TesseraReading;

/* Whether a file's numbers are to be read in place of its colours. */
gboolean tessera_reading_takes_numbers (const TesseraReading *self);

/* Refuses a picture whose numbers are not its file's own, if those are needed. */
gboolean tessera_check_numbers (const TesseraEncoding *encoding,
                                const TesseraReading  *reading,
                                GError               **error);

typedef enum
{
  TESSERA_PARTNER_SELF, /* the source's own picture, which may have to be read in another way */
  TESSERA_PARTNER_BAND,
  TESSERA_PARTNER_LAYER,
  TESSERA_PARTNER_FILE
} TesseraPartnerKind;

/* Its texts are interned. */
typedef struct
{
  TesseraPartnerKind kind;
  gint               band;
  const gchar       *layer, *from, *to;
  TesseraReading     reading;
  gboolean           as_stored; /* linear pixels are to be taken as they are */
} TesseraPartnerPlan;

#define TESSERA_MOST_PARTNERS 64

/* It has the source's bounds.  Without `pixels`, the source stands for it. */
typedef struct
{
  const TesseraSurface *pixels;
  TesseraEncoding       encoding;
} TesseraPartner;

typedef struct
{
  const gchar *text;
  gint         measure;
  guint        partner; /* its index in the plan */
} TesseraChannel;

/* Adds a partner to the plan, unless that has it, and sets its index there. */
gboolean tessera_job_plan_partner (TesseraJob               *job,
                                   const TesseraPartnerPlan *partner,
                                   guint                    *index,
                                   GError                  **error);
/* Whether a text names more than a measure. */
gboolean tessera_text_names_partner (const gchar *text);
gboolean tessera_job_plan_channel (TesseraJob     *job,
                                   const gchar    *text,
                                   TesseraChannel *channel,
                                   GError        **error);
/* Gives `source` the channel's pixels and no selection, and sets the measure to take of those. */
gboolean tessera_job_open_channel (const TesseraJob     *job,
                                   const TesseraChannel *channel,
                                   TesseraSource        *source,
                                   gint                 *measure,
                                   GError              **error);

/* Whether a source that is read like this would give a partner other numbers than it asks for. */
gboolean tessera_partner_differs_from (const TesseraPartnerPlan *self,
                                       const TesseraReading     *reading,
                                       const TesseraEncoding    *encoding);
