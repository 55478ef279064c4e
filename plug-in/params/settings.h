/* The values of a schema's parameters, and their form as an options string. */
#pragma once

#include "params/param.h"

/* Settings are the schema's own struct.  They remember their schema, start as
 * its defaults, and never hold NULL for a text.
 */
typedef void TesseraSettings;

TesseraSettings *tessera_settings_new (const TesseraSchema *schema);
TesseraSettings *tessera_settings_copy (const TesseraSettings *settings);
void             tessera_settings_free (TesseraSettings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraSettings, tessera_settings_free)

const TesseraSchema *tessera_settings_get_schema (const TesseraSettings *settings);
/* The parameter of that name, or NULL. */
const TesseraParam *tessera_settings_find (const TesseraSettings *settings, const gchar *name);

#define TESSERA_NAMED_VALUE(type, settings, name) \
  TESSERA_VALUE (type, settings, tessera_settings_find (settings, name))

/* Sets one parameter from text.  In a path, ~ is the home folder. */
gboolean tessera_settings_set (TesseraSettings *settings,
                               const gchar     *name,
                               const gchar     *text,
                               GError         **error);
/* The text that would set it again. */
gchar *tessera_settings_get (const TesseraSettings *settings, const TesseraParam *param);
/* The words of a text that is quoted as for a shell. */
GStrv tessera_options_split (const gchar *options, GError **error);
/* Sets parameters from shell-quoted name=value words. */
gboolean tessera_settings_parse (TesseraSettings *settings, const gchar *options, GError **error);
/* The same, and adds the TesseraParam of each word to `given`, which may be NULL. */
gboolean tessera_settings_parse_given (TesseraSettings *settings,
                                       const gchar     *options,
                                       GPtrArray       *given,
                                       GError         **error);
gboolean tessera_settings_is_default (const TesseraSettings *settings, const TesseraParam *param);
/* Gives a parameter the value that it has in other settings of the same schema. */
void tessera_settings_take (TesseraSettings       *settings,
                            const TesseraParam    *param,
                            const TesseraSettings *from);
/* Adds one word to an options string. */
void tessera_options_append (GString *options, const TesseraParam *param, const gchar *value);
/* An options string of everything that differs from the defaults. */
gchar *tessera_settings_to_options (const TesseraSettings *settings);

/* Takes true, yes, on, 1 and #t, and their opposites, in either case. */
gboolean tessera_parse_boolean (const gchar *text, gboolean *value);
/* Two whole numbers, with a match of the regular expression `between` between them. */
gboolean tessera_parse_pair (const gchar *text, const gchar *between, guint pair[2]);
/* What stands between a width and a height. */
#define TESSERA_TIMES "x|X|×"
