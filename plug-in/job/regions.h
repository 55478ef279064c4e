/* The parameters by which a filter is limited to regions, and what a job makes of them.
 * docs/regions.md defines them.
 */
#pragma once

#include "job/polylines.h"
#include "job/table.h"
#include "match/match.h"
#include "ops/overview.h"
#include "ops/region-marks.h"

#define TESSERA_MOST_REGIONS 65536

typedef struct
{
  gchar  *shape, *file, *grid;
  gint    grid_shape;
  gdouble grid_fill;
  gint    from;
} TesseraRegionSettings;

extern const TesseraChoice tessera_grid_shapes[], tessera_region_sources[];

/* `at` is the offset of the TesseraRegionSettings in the filter's settings. */
/* clang-format off */
#define TESSERA_IN_REGIONS(at, member) ((at) + offsetof (TesseraRegionSettings, member))

#define TESSERA_REGION_PARAMS(at)                                                                   \
  { "region", TESSERA_PARAM_STRING, TESSERA_IN_REGIONS (at, shape), "", N_ ("Region"),              \
    N_ ("The part of the picture to examine: dish, rect:LEFT,TOP,WIDTH,HEIGHT or ellipse:LEFT,TOP,WIDTH,HEIGHT, in pixels"),    \
    .hint = N_ ("everything") },                                                                    \
  { "region-file", TESSERA_PARAM_INPUT_FILE, TESSERA_IN_REGIONS (at, file), "", N_ ("Region file"), \
    N_ ("A picture in which each value other than 0 is a region"), .advanced = TRUE },              \
  { "grid", TESSERA_PARAM_STRING, TESSERA_IN_REGIONS (at, grid), "", N_ ("Grid"),                   \
    N_ ("Divide the region into a grid of cells. Give ROWSxCOLUMNS, such as 8x12. The cells are named A1, A2 and so on."),                 \
    .hint = N_ ("such as 8x12") },                                                                  \
  { "grid-shape", TESSERA_PARAM_CHOICE, TESSERA_IN_REGIONS (at, grid_shape), "rect",                \
    N_ ("Cell shape"), N_ ("The shape that is examined in each cell of the grid"),                  \
    .choices = tessera_grid_shapes, .when = "grid!=" },                                             \
  { "grid-fill", TESSERA_PARAM_DOUBLE, TESSERA_IN_REGIONS (at, grid_fill), "100",                   \
    N_ ("Cell fill"), N_ ("The percentage of a cell's side that is examined"), 1, 100,              \
    .when = "grid!=", .slider = 100 },                                                              \
  { "regions", TESSERA_PARAM_CHOICE, TESSERA_IN_REGIONS (at, from), "none", N_ ("Regions from"),    \
    N_ ("With paths, each visible closed path is a region, and has that path's name"),                     \
    .choices = tessera_region_sources, .image_only = TRUE, .advanced = TRUE }

#define TESSERA_REGION_COLUMN(offset) { "region", TESSERA_COLUMN_TEXT, offset, N_ ("Region"), .is_region = TRUE }
/* clang-format on */

/* A filter's `trial`, since a small tile has no such regions. */
#define TESSERA_TRIAL_WITHOUT_REGIONS "region= region-file= regions=none"

typedef struct
{
  TesseraShape   shape;
  TesseraGrid    grid;
  gboolean       finds_dish, reads_paths;
  TesseraRegions map; /* of the region file, or none */
} TesseraRegionPlan;

/* A path of the user's.  A pixel is in it if an odd number of its lines go round that pixel. */
typedef struct
{
  gchar           *name;
  TesseraPolylines lines;
} TesseraOutline;

/* What a running job has made of them. */
typedef struct
{
  TesseraRegions     all;
  gboolean           is_dish; /* they are the inside of one that was found */
  TesseraRegionMask  mask;
  TesseraRegionMarks marks;
  TesseraOverview    overview; /* of the whole source, if it was searched for a field in vain */
} TesseraJobRegions;

/* Checks the settings.  The filter then reads the region file, if there is one. */
gboolean
tessera_job_plan_regions (TesseraJob *job, const TesseraRegionSettings *settings, GError **error);

/* Makes job->regions, and narrows `source` to them.  A check picture then shows them.  If none are
 * asked for, `match` may look for a dish or a frame; it can be NULL.
 */
gboolean tessera_job_open_regions (TesseraJob         *job,
                                   TesseraSource      *source,
                                   const TesseraMatch *match,
                                   GError            **error);
void     tessera_job_close_regions (TesseraJob *job);
