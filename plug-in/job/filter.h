/* A filter's declaration: what it takes and what it gives.  The procedures, the
 * dialogs, the live filters, the batch and the command know nothing else of it.
 */
#pragma once

#include "job/table.h"
#include "params/returns.h"
#include "params/settings.h"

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
  gint     csv_style; /* of a filter that declares TESSERA_CSV_STYLE_PARAM */
} TesseraCommon;

typedef enum
{
  TESSERA_CSV_COMMA,
  TESSERA_CSV_SEMICOLON
} TesseraCsvStyle;

extern const TesseraChoice tessera_backdrops[], tessera_value_choices[], tessera_targets[],
    tessera_csv_styles[];

#define TESSERA_VALUES_STORED 1
#define TESSERA_CSV_STYLE "csv-style"

/* clang-format off */
#define TESSERA_COMMON_PARAMS(initial_target)                                         \
  { "target", TESSERA_PARAM_CHOICE, offsetof (TesseraCommon, target), initial_target, \
    N_ ("Resul_t"), N_ ("Where the result goes"), .choices = tessera_targets,        \
    .image_only = TRUE, .effect = TESSERA_EFFECT_PLACE, .advanced = TRUE,             \
    .last = TRUE },                                                                   \
  { "merged", TESSERA_PARAM_BOOLEAN, offsetof (TesseraCommon, merged), "false",       \
    N_ ("Sample mer_ged"), N_ ("Read the visible image instead of only the active layer"),     \
    .image_only = TRUE, .advanced = TRUE, .last = TRUE },                             \
  { "device", TESSERA_PARAM_DEVICE, offsetof (TesseraCommon, device), "auto",         \
    N_ ("De_vice"), N_ ("The device to compute on: auto, gpu, opencl, builtin, or part of a device's name"),    \
    .advanced = TRUE, .last = TRUE }

#define TESSERA_CSV_STYLE_PARAM_AT(offset)                                                       \
  { TESSERA_CSV_STYLE, TESSERA_PARAM_CHOICE, offset, "comma", N_ ("CSV style"),                  \
    N_ ("The separators of a new CSV file. Rows that are added to an existing file follow that file's style."),       \
    .choices = tessera_csv_styles, .effect = TESSERA_EFFECT_PLACE, .advanced = TRUE }
/* For a filter that can name a table's file. */
#define TESSERA_CSV_STYLE_PARAM TESSERA_CSV_STYLE_PARAM_AT (offsetof (TesseraCommon, csv_style))

#define TESSERA_BACKDROP_PARAM(offset, ...)                                       \
  { "backdrop", TESSERA_PARAM_CHOICE, offset, "none", N_ ("Backdrop"),            \
    N_ ("What the result is drawn over: nothing, the picture, or white paper"),   \
    .choices = tessera_backdrops, .effect = TESSERA_EFFECT_DRAWING,               \
    .advanced = TRUE, __VA_ARGS__ }

#define TESSERA_VALUES_PARAM(Settings)                                                          \
  { "values", TESSERA_PARAM_CHOICE, offsetof (Settings, values), "perceptual",                  \
    N_ ("Pi_xel values"), N_ ("Whether an image in linear light is read as it looks on screen, or with its stored numbers"), \
    .choices = tessera_value_choices, .advanced = TRUE }
/* clang-format on */

/* Tessera's menu, and its submenus, which group the entries by job. */
#define TESSERA_MENU "<Image>/Filters/Tessera"
#define TESSERA_GROUP_MEASURE N_ ("Count and Measure")
#define TESSERA_GROUP_DRAW N_ ("Draw")
#define TESSERA_GROUP_FEATURES N_ ("Edges and Features")
#define TESSERA_GROUP_LIVE N_ ("Live Filters")

/* The headings that the dialogs of measuring filters share. */
#define TESSERA_SECTION_WHERE N_ ("Where to look")
#define TESSERA_SECTION_WHAT N_ ("What to look for")
#define TESSERA_SECTION_MEASURE N_ ("What to measure")
#define TESSERA_SECTION_RESULTS N_ ("Results")

/* The path of a submenu in the user's language, or of the menu itself for NULL. */
gchar *tessera_menu_path (const gchar *group);

/* How a dialog's preview starts. */
typedef enum
{
  TESSERA_ZOOM_FIT,
  TESSERA_ZOOM_CLOSE_UP,
  TESSERA_ZOOM_NO_PREVIEW /* for a result that does not lie over its source */
} TesseraZoom;

/* A filter as an operation of GEGL, which GIMP 3 keeps on a layer.  XCF files
 * hold the names of operations and properties, and choices by their number, so
 * none of those may change.
 */
typedef struct
{
  const gchar *name; /* tessera:NAME */
  const gchar *type_name;
  const gchar *title, *blurb, *categories;
  /* The parameters that are properties, apart from the device, which all have.
   * "property=parameter" gives one another name.
   */
  const gchar *const *properties;
  const gchar        *fixed;   /* an options string for the other parameters, or NULL */
  const gchar *const *without; /* choices that are not offered, or NULL */
} TesseraLive;

/* Settings that are shipped for a real job. */
typedef struct
{
  const gchar *name, *label;
  const gchar *options;
} TesseraPreset;

typedef struct
{
  const gchar *name;  /* plug-in-tessera-NAME */
  const gchar *label; /* in the menu, with a mnemonic */
  const gchar *title;
  const gchar *blurb;

  TesseraSchema schema;
  /* Checks the settings against each other and the area, and fills in job->plan.
   * TESSERA_ERROR_ARGUMENT is for what is wrong whichever the picture.
   */
  gboolean (*plan) (TesseraJob *job, GError **error);
  /* May be called again, with another device, after it has failed. */
  gboolean (*run) (TesseraJob *job, GError **error);

  /* All that follows may be left out. */

  TesseraSchema       returns; /* after the layer and the device */
  const TesseraTable *tables;  /* ends with one without columns; a batch prints the first */
  /* The figures in a line or two, in place of the return values that have a label. */
  gchar *(*summarize) (const TesseraReturns *returns);

  const gchar *group;   /* its submenu */
  const gchar *menu;    /* one of GIMP's own menus that it also appears in */
  const gchar *example; /* of the command's arguments, for --help */
  TesseraZoom  zoom;
  /* The condition under which its colours are the picture's own numbers.  Without one, they are
   * sRGB.
   */
  const gchar         *own_colors;
  const TesseraPreset *presets; /* ends with a NULL name */
  const TesseraLive   *live;

  /* Options that keep its trial on a small tile short, if its work does not shrink with the
   * picture.
   */
  const gchar *trial;
  /* Options with which it is tried on each device when they are listed. */
  const gchar *self_test;
} TesseraFilter;

/* The registry, which the build makes from filters/meson.build.  Ends with NULL. */
extern const TesseraFilter *const tessera_filters[];

const TesseraFilter *tessera_filter_find (const gchar *name, GError **error);

guint tessera_filter_count_tables (const TesseraFilter *filter);
/* NULL for a filter that has no figures to show. */
gchar *tessera_filter_summarize (const TesseraFilter *filter, const TesseraReturns *returns);

/* The name of a parameter's property, or NULL if the live filter has none for it. */
gchar *tessera_live_get_property_name (const TesseraLive *live, const TesseraParam *param);

/* Whether its first table has a row for each thing that it finds. */
gboolean tessera_filter_lists_things (const TesseraFilter *filter);
