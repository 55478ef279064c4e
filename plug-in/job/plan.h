/* What a filter will need and make with given settings, known before any pixel is read. */
#pragma once

#include "job/channels.h"
#include "job/filter.h"
#include "job/regions.h"
#include "match/match.h"

/* What one pixel of the result depends on.  Unless a filter says that it is
 * local, that is the whole picture, as it is wherever a level is chosen from
 * the pixels.  A live filter is then never computed rectangle by rectangle.
 */
typedef struct
{
  gboolean local;
  gint     cell;  /* the side of the square, on the layer's grid, that the pixel is in */
  gint     halo;  /* pixels around that square */
  gboolean wraps; /* beyond an edge lies the opposite one */
} TesseraFootprint;

typedef struct
{
  /* What it reads. */
  TesseraFootprint footprint;
  TesseraReading   reading;
  gboolean         as_stored;    /* linear pixels are to be taken as they are */
  gboolean         rereads;      /* it goes over its source more than once */
  gboolean         allows_empty; /* it has an answer even if the selection misses the layer */
  gboolean fills_range; /* it is given data of 12 bits, or floats above 1, stretched from black to
                           white */
  gboolean whole_layer; /* set by tessera_job_take_whole_layer () */

  gboolean needs_exact_values; /* a mixture of two pixels would be a third thing */

  TesseraRegionPlan   regions;
  TesseraPartnerPlan *partners;
  guint               n_partners;

  /* What it draws. */
  gboolean transparent;      /* the result needs an alpha channel */
  gboolean keeps_alpha;      /* it has one if the source has */
  gint     backdrop;         /* set by tessera_plan_backdrop () */
  gboolean is_check_picture; /* it shows what was measured, over the picture */
  gboolean needs_hue;        /* it would mean nothing in grey */
  gboolean marks; /* it marks pixels of the source, so a preview must not lose a single one */
  gboolean fades_source;    /* it is ink on the source's own lines, so a preview makes those pale */
  gboolean dims_unexamined; /* a preview also paints what it leaves out, so that is not cut away */
  gboolean previews_hue;    /* a preview tells things apart by colour, even if the result is grey */
  gboolean is_sketched; /* a preview draws nothing, and the dialog draws results.sketch itself */
  gboolean goes_under;  /* its layer belongs under the source, which is line art */
  gboolean
      wants_paper; /* from the menu, its layer gets a white one under it, so that it can be seen */
  /* If not NULL, a front end that has layers takes frame 0 as one of this name, under the result.
   */
  const gchar *underlay;
  gboolean     selects; /* it fills job->matches */
  gboolean     traces;  /* it gives a path */
  gint frames; /* above 1, the result is the last of so many; set by tessera_job_plan_frames () */
  /* Not 0 if the result has a size or channels of its own.  It still starts
   * where the area does.
   */
  gint width, height, channels;

  /* Its tables, which start as the filter's own.  The settings may call for other columns, but not
   * for other tables or files.
   */
  const TesseraTable *tables;

  /* If the settings decide which rows a picture has in the first table: the
   * first cell of each, in their order.  A batch knows its own rows by them.
   */
  GPtrArray *keys;

  /* Options that are recorded in place of a name, such as a palette's colours; or NULL. */
  gchar *resolved;

  gdouble work; /* roughly, seconds of one core on the built-in path */

  /* Whatever else the filter has worked out for its run. */
  gpointer       data;
  GDestroyNotify free_data;

  GHashTable *options; /* behind tessera_job_get_options () */
} TesseraPlan;

void tessera_plan_clear (TesseraPlan *plan);

/* Checks what the declaration says of the settings, and lets the filter plan. */
gboolean tessera_job_plan (TesseraJob *job, GError **error);

typedef struct
{
  TesseraRect     bounds; /* in the source's coordinates */
  TesseraFormat   format;
  TesseraEncoding encoding;
} TesseraResultFormat;

/* The result of a planned job, as a picture of its own that is otherwise
 * encoded `like` another.
 */
TesseraResultFormat tessera_job_get_result_format (const TesseraJob      *job,
                                                   const TesseraEncoding *like,
                                                   gboolean               source_has_alpha);

/* For filters. */

/* The settings in a parameter that holds an options string, or NULL if it is empty. */
const TesseraSettings *tessera_job_get_options (const TesseraJob *job, const gchar *name);
/* Makes the area all of the layer.  The selection then masks nothing, and the
 * filter uses it as it likes.  This comes first in a plan.
 */
void tessera_job_take_whole_layer (TesseraJob *job);
/* For a filter that draws on transparency.  Its result is then laid over that backdrop. */
void tessera_plan_backdrop (TesseraPlan *plan, gint backdrop);
/* Checks a match's settings, and adds what it needs to the plan.  NULL is no match. */
gboolean tessera_job_plan_match (TesseraJob *job, const TesseraMatch *settings, GError **error);
/* Adds to plan.keys. */
void tessera_job_add_key (TesseraJob *job, const gchar *key);
/* Refuses an area of more than so many pixels. */
gboolean tessera_job_check_pixels (const TesseraJob *job, gdouble most, GError **error);
