/* A filter's parameters are declared once.  Procedure arguments, dialogs,
 * options strings, --help and the manual's tables are all made from that.
 */
#pragma once

#include "job/color.h"

typedef enum
{
  TESSERA_PARAM_BOOLEAN, /* gboolean */
  TESSERA_PARAM_INT,     /* gint */
  TESSERA_PARAM_DOUBLE,  /* gdouble */
  TESSERA_PARAM_CHOICE,  /* gint: the index of the choice */
  TESSERA_PARAM_STRING,  /* gchar *, never NULL */
  TESSERA_PARAM_FILE,    /* the same, naming a file to write */
  TESSERA_PARAM_COLOR,   /* TesseraColor */
  TESSERA_PARAM_STRINGS, /* the last two are for return values only */
  TESSERA_PARAM_DOUBLES
} TesseraParamType;

typedef struct
{
  const gchar *name;
  const gchar *label;
} TesseraChoice;

typedef struct
{
  const gchar         *name;
  TesseraParamType     type;
  gsize                offset;  /* in the settings */
  const gchar         *initial; /* the default, as an options string has it */
  const gchar         *label;   /* with a mnemonic; translated where it is shown */
  const gchar         *blurb;
  gdouble              min, max;
  const TesseraChoice *choices;
  /* It has an effect only when this holds: "output=line-art|thin-lines". */
  const gchar *when;

  /* How a dialog shows it. */
  gdouble  slider;   /* where a number's slider ends; 0 for no slider */
  gint     decimals; /* of a double */
  gboolean advanced; /* under the expander */
} TesseraParam;

/* The parameters of one procedure, and the struct that holds their values. */
typedef struct
{
  const TesseraParam *params; /* ends with a NULL name */
  gsize               size;
} TesseraSchema;

#define TESSERA_SETTING(type, settings, param) G_STRUCT_MEMBER (type, settings, (param)->offset)

const TesseraParam *tessera_schema_find (const TesseraSchema *schema, const gchar *name);

/* Settings remember their schema, and start as its defaults. */
typedef void TesseraSettings;

TesseraSettings *tessera_settings_new (const TesseraSchema *schema);
TesseraSettings *tessera_settings_copy (const TesseraSettings *settings);
void             tessera_settings_free (TesseraSettings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraSettings, tessera_settings_free)

/* The parameter of that name, or NULL. */
const TesseraParam *tessera_settings_find (const TesseraSettings *settings, const gchar *name);

#define TESSERA_NAMED_SETTING(type, settings, name) \
  TESSERA_SETTING (type, settings, tessera_settings_find (settings, name))

/* Sets one parameter from text.  `resources` may be NULL. */
gboolean tessera_settings_set (TesseraSettings        *settings,
                               const gchar            *name,
                               const gchar            *text,
                               const TesseraResources *resources,
                               GError                **error);
/* The text that would set it again. */
gchar *tessera_settings_get (const TesseraSettings *settings, const TesseraParam *param);
/* Sets parameters from shell-quoted name=value words. */
gboolean tessera_settings_parse (TesseraSettings        *settings,
                                 const gchar            *options,
                                 const TesseraResources *resources,
                                 GError                **error);
/* An options string of everything that differs from the defaults. */
gchar *tessera_settings_to_options (const TesseraSettings *settings);
/* Whether the parameter's `when` holds. */
gboolean tessera_settings_use (const TesseraSettings *settings, const TesseraParam *param);

/* Reports that the parameter `from` is above `to`, and returns FALSE. */
gboolean tessera_fail_reversed (const gchar *from, const gchar *to, GError **error);

/* The values that a parameter takes, in words. */
gchar *tessera_param_describe_values (const TesseraParam *param);

/* The shortest decimal that keeps 15 digits, the same in every locale. */
gchar *tessera_number_to_text (gdouble number);
