/* A filter's parameters are declared once.  Procedure arguments, dialogs,
 * options strings, --help and the manual's tables are all made from that.
 * Return values are declared in the same way.
 */
#pragma once

#include "params/color.h"

typedef enum
{
  TESSERA_PARAM_BOOLEAN, /* gboolean */
  TESSERA_PARAM_INT,     /* gint */
  TESSERA_PARAM_DOUBLE,  /* gdouble */
  TESSERA_PARAM_CHOICE,  /* gint: the index of the choice */
  TESSERA_PARAM_COLOR,   /* TesseraColor */

  /* Text, held as a gchar *. */
  TESSERA_PARAM_STRING,
  TESSERA_PARAM_DEVICE,
  TESSERA_PARAM_PALETTE,  /* the name of one of GIMP's */
  TESSERA_PARAM_GRADIENT, /* likewise */
  TESSERA_PARAM_OPTIONS,  /* an options string of another schema */

  /* Paths, which are text too.  An empty one names nothing. */
  TESSERA_PARAM_FOLDER,
  TESSERA_PARAM_INPUT_FILE, /* it is read */
  TESSERA_PARAM_SIDE_FILE,  /* it is written whole, and each picture of a batch has its own */
  TESSERA_PARAM_TABLE_FILE, /* rows are added to it */

  /* Only return values are arrays, held as a GArray *. */
  TESSERA_PARAM_STRINGS,
  TESSERA_PARAM_DOUBLES,
  TESSERA_PARAM_INTS
} TesseraParamType;

typedef struct
{
  const gchar *name;
  const gchar *label;
} TesseraChoice;

/* What a parameter changes, which decides where it is recorded. */
typedef enum
{
  TESSERA_EFFECT_ALL,
  TESSERA_EFFECT_DRAWING, /* the picture, and no figure or side file */
  TESSERA_EFFECT_PLACE    /* only where the results go */
} TesseraEffect;

typedef struct TesseraSchema TesseraSchema;

typedef struct
{
  const gchar         *name;
  TesseraParamType     type;
  gsize                offset;  /* in the struct that holds the values */
  const gchar         *initial; /* the default, as an options string has it */
  const gchar         *label;   /* with a mnemonic; translated where it is shown */
  const gchar         *blurb;
  gdouble              min, max;
  gdouble              open_end;  /* the value that is written as a word, or 0 if it has none */
  const gchar         *open_name; /* that word */
  const TesseraChoice *choices;
  const TesseraSchema *schema;     /* of an options string */
  const gchar *const  *endings;    /* that a side file may have, the usual one first */
  gboolean             implied;    /* a batch with an output folder writes this side file unasked */
  gboolean             image_only; /* it concerns an open image, and means nothing to a batch */
  const gchar         *when;       /* the condition under which it has an effect, or NULL */
  TesseraEffect        effect;
  const gchar         *batch_initial; /* the default in a batch, if that is another */
  gboolean             is_scale;      /* it gives the picture's scale */
  gboolean is_plotter;    /* it describes the user's plotter, and not the look of a drawing */
  gboolean is_correction; /* it corrects the result for one picture by hand */

  /* A call that gives this parameter, and for which `when` does not hold, means this name=value
   * too.  If it asks for something else, the call is refused.
   */
  const gchar *implies;
  /* The same, but it gives way to anything else that the call asks for. */
  const gchar *suggests;
  /* A call that names it with its default means this name=value too, if that has an effect.  It is
   * for a switch whose default leaves the choice to Tessera.
   */
  const gchar *named_default;

  /* Its value "auto" is chosen from the picture while this condition holds, and otherwise stands
   * for `plain`.  Both are NULL if "auto" always means the same.
   */
  const gchar *chosen_when, *plain;

  /* How a dialog shows it. */
  gdouble      slider;          /* where a number's slider ends; 0 for no slider */
  gint         decimals;        /* of a double */
  gboolean     zero_is_auto;    /* 0 leaves the choice to Tessera, so the field then says "auto" */
  const gchar *follows;         /* the parameter that it is shown under, if not the one before it */
  const gchar *hint;            /* what an empty field means, or might hold */
  gboolean     advanced;        /* under the expander */
  gboolean     last;            /* after the filter's own controls */
  gboolean     depends_on_unit; /* its numbers may be in the unit of lengths */
} TesseraParam;

/* A part of a dialog under a heading.  Each parameter that it names brings those with it that are
 * shown after it, up to the next that any section names.
 */
typedef struct
{
  const gchar        *label;
  const gchar *const *names;
} TesseraSection;

/* A list of parameters or return values, and the struct that holds them. */
struct TesseraSchema
{
  const TesseraParam   *params; /* ends with a NULL name */
  gsize                 size;
  const TesseraSection *sections; /* in the order of the work, ending with a NULL label; or NULL */
};

/* What a bound holds while it is open: this, or its negative. */
#define TESSERA_OPEN_END 1e30

/* What a number that cannot be negative holds while it is "auto". */
#define TESSERA_AUTO (-1)
#define TESSERA_AUTO_NAME "auto"
#define TESSERA_MAY_BE_AUTO .open_end = TESSERA_AUTO, .open_name = TESSERA_AUTO_NAME

/* A list of names for a declaration, which ends with NULL. */
#define TESSERA_LIST(...) ((const gchar *const[]){ __VA_ARGS__, NULL })

#define TESSERA_VALUE(type, values, param) G_STRUCT_MEMBER (type, values, (param)->offset)

/* The parameter of that name, or NULL. */
const TesseraParam *tessera_schema_find (const TesseraSchema *schema, const gchar *name);

const gchar *tessera_param_get_batch_initial (const TesseraParam *param);

/* The least number that it can hold, which may be TESSERA_AUTO. */
gdouble tessera_param_get_least (const TesseraParam *param);

gboolean tessera_param_is_text (const TesseraParam *param);
gboolean tessera_param_is_path (const TesseraParam *param);
gboolean tessera_param_is_array (const TesseraParam *param);
/* Whether its value belongs to one picture, and so must not pass to the next. */
gboolean tessera_param_is_of_picture (const TesseraParam *param);

/* The translated label, without its mnemonic. */
gchar *tessera_param_plain_label (const TesseraParam *param);
/* The values that a parameter takes, in words. */
gchar *tessera_param_describe_values (const TesseraParam *param);
/* Fails unless the path has one of a side file's endings, in either case. */
gboolean tessera_param_check_ending (const TesseraParam *param, const gchar *path, GError **error);

/* Reports that the parameter `from` is above `to`, and returns FALSE. */
gboolean tessera_fail_reversed (const gchar *from, const gchar *to, GError **error);

/* The shortest decimal that keeps 15 digits, the same in every locale. */
gchar *tessera_number_to_text (gdouble number);
/* The nearest number of six digits, which a float keeps. */
gdouble tessera_number_as_typed (gdouble number);
