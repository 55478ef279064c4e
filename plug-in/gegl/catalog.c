#include "gegl/catalog.h"

#include "filters/edges/smooth.h"

#define OMITTED(...) \
  (const gchar *const[]) { "target", "merged", __VA_ARGS__, NULL }

static TesseraReach
reach_of_edges (const TesseraSettings *settings)
{
  return (TesseraReach){
    .cell  = 1,
    .halo  = 1 + tessera_smoothing_radius (TESSERA_NAMED_SETTING (gdouble, settings, "smooth")),
    .wraps = TESSERA_NAMED_SETTING (gint, settings, "border") == TESSERA_BORDER_WRAP
  };
}

static TesseraReach
reach_of_glyphs (const TesseraSettings *settings)
{
  return (TesseraReach){ .cell = TESSERA_NAMED_SETTING (gint, settings, "cell"), .halo = 1 };
}

static TesseraReach
reach_of_match (const TesseraSettings *settings)
{
  return (TesseraReach){ .cell = 1 };
}

const TesseraLive tessera_live_filters[] = {
  {
      .name       = "tessera:edges",
      .type_name  = "TesseraEdges",
      .filter     = "sobel",
      .title      = N_ ("Live Edges"),
      .blurb      = N_ ("Show edges or line art, as a filter that can be changed later"),
      .categories = "edge-detect",
      .fixed      = "",
      /* Both depend on the whole layer. */
      .omitted = OMITTED ("normalize", "thin-lines"),
      .reach   = reach_of_edges,
  },
  {
      .name      = "tessera:hog-glyphs",
      .type_name = "TesseraHogGlyphs",
      .filter    = "hog",
      .title     = N_ ("Live HOG Glyphs"),
      .blurb     = N_ ("Show a star of edges for each cell, as a filter that can be changed later"),
      .categories = "edge-detect",
      .fixed      = "output=glyphs",
      .omitted    = OMITTED ("output", "block", "norm", "descriptor-file"),
      .reach      = reach_of_glyphs,
  },
  {
      .name       = "tessera:color-match",
      .type_name  = "TesseraColorMatch",
      .filter     = "count",
      .title      = N_ ("Live Color Match"),
      .blurb      = N_ ("Show the pixels of a color, as a filter that can be changed later"),
      .categories = "color",
      .fixed      = "",
      .omitted    = OMITTED ("pixels-per-cm", "select", "csv"),
      .reach      = reach_of_match,
  },
  { NULL },
};

const TesseraSchema *
tessera_live_schema (const TesseraLive *live)
{
  return &tessera_filter_find (live->filter, NULL)->schema;
}

gboolean
tessera_live_omits (const TesseraLive *live, const gchar *name)
{
  return g_strv_contains (live->omitted, name);
}
