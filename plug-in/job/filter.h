/* A filter, and one run of it. */
#pragma once

#include "compute/pipeline.h"
#include "job/encoding.h"
#include "job/param.h"

typedef enum
{
  TESSERA_TARGET_NEW_LAYER,
  TESSERA_TARGET_REPLACE,
  TESSERA_TARGET_NEW_IMAGE,
  TESSERA_TARGET_NONE
} TesseraTarget;

/* Every filter's settings begin with these. */
typedef struct
{
  gint     target;
  gboolean merged;
  gchar   *device;
} TesseraCommon;

extern const TesseraChoice tessera_targets[];

/* clang-format off */
#define TESSERA_COMMON_PARAMS(initial_target)                                         \
  { "target", TESSERA_PARAM_CHOICE, offsetof (TesseraCommon, target), initial_target, \
    N_ ("Resul_t"), N_ ("Where the picture goes"), .choices = tessera_targets,        \
    .advanced = TRUE },                                                               \
  { "merged", TESSERA_PARAM_BOOLEAN, offsetof (TesseraCommon, merged), "false",       \
    N_ ("Sample mer_ged"), N_ ("Read the visible image instead of the drawable"),     \
    .advanced = TRUE },                                                               \
  { "device", TESSERA_PARAM_STRING, offsetof (TesseraCommon, device), "auto",         \
    N_ ("De_vice"), N_ ("auto, gpu, opencl, builtin, or part of a device's name"),    \
    .advanced = TRUE }
/* clang-format on */

/* What a filter will need and make, known before any pixel is read. */
typedef struct
{
  gboolean     as_stored;   /* linear pixels are to be taken as they are */
  gboolean     transparent; /* the result needs an alpha channel */
  gboolean     needs_hue;   /* it would mean nothing in grey */
  gboolean     counts;      /* it has an answer even if nothing is selected */
  gboolean     rereads;     /* it goes over its source more than once */
  gboolean     selects;     /* it fills job->matches */
  const gchar *csv;         /* the file that its rows are to be added to */
  gdouble      work;        /* roughly, seconds of one core on the built-in path */
  GArray      *colors;      /* TesseraColor: a palette, or a gradient's samples */

  /* Not 0 if the result has a size or channels of its own.  It still starts
   * where the area does.
   */
  gint width, height, channels;
} TesseraPlan;

#define TESSERA_MOST_RETURNS 8

typedef struct
{
  gdouble    numbers[TESSERA_MOST_RETURNS]; /* by the index of their declaration */
  GStrv      strings;
  GArray    *doubles;
  gchar     *title; /* a name for the result's layer, if not the filter's */
  GPtrArray *rows;  /* each a GPtrArray of strings, under the filter's columns */
} TesseraResults;

typedef struct TesseraFilter TesseraFilter;

typedef struct
{
  const TesseraFilter    *filter;
  const TesseraSettings  *settings;
  const TesseraResources *resources;
  TesseraRect             area; /* of the source, to be worked on */
  TesseraPlan             plan;

  /* Not needed for planning.  The source's bounds start at 0, 0. */
  const TesseraSurface *source;
  const TesseraSurface *selection;     /* one channel; NULL if all is selected */
  const TesseraSurface *result;        /* NULL if only numbers are wanted */
  const TesseraSurface *matches;       /* one channel, if plan.selects */
  gboolean              mask_as_alpha; /* the selection becomes the result's alpha */
  TesseraEncoding       encoding;
  gdouble               x_ppi, y_ppi;
  TesseraProgress       progress;

  TesseraDevice *device;
  TesseraResults results;
} TesseraJob;

struct TesseraFilter
{
  const gchar        *name;  /* plug-in-tessera-NAME */
  const gchar        *label; /* in the menu, with a mnemonic */
  const gchar        *title;
  const gchar        *blurb;
  const gchar        *menu; /* a second menu that it appears in, or NULL */
  TesseraSchema       schema;
  const TesseraParam *returns; /* after the layer and the device */
  const gchar *const *columns; /* of its rows, after file and layer; or NULL */

  /* Checks the settings against each other, and fills in job->plan. */
  gboolean (*plan) (TesseraJob *job, GError **error);
  /* May be called again, with another device, after it has failed. */
  gboolean (*run) (TesseraJob *job, GError **error);
};

/* Ends with NULL. */
extern const TesseraFilter *const tessera_filters[];

const TesseraFilter *tessera_filter_find (const gchar *name, GError **error);

void tessera_results_clear (TesseraResults *results);
void tessera_job_clear (TesseraJob *job);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraJob, tessera_job_clear)

/* For filters. */

/* Returns the new, empty row, which owns the strings put in it. */
GPtrArray *tessera_results_add_row (TesseraResults *results);

gdouble tessera_job_pixels (const TesseraJob *job);
gint    tessera_job_depth (const TesseraJob *job);

/* A pass over the job's area that reads its source and selection, and writes
 * `result`, which may be NULL.
 */
TesseraPass tessera_job_pass (const TesseraJob     *job,
                              const TesseraSurface *result,
                              TesseraBandFunc       compute,
                              gpointer              data);

/* Begins a step that is `share` of what is left of the job. */
const TesseraProgress *tessera_job_step (TesseraJob *job, gdouble share);
/* Runs a pass as such a step. */
gboolean
tessera_job_run_pass (TesseraJob *job, const TesseraPass *pass, gdouble share, GError **error);

/* The samples that paint an sRGB colour in the job's picture. */
void tessera_job_paint (const TesseraJob *job, const TesseraColor *color, gfloat samples[3]);
