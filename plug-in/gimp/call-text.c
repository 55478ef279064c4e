#include "gimp/call-text.h"

#include <math.h>
#include <string.h>

#include "base/shell.h"
#include "gimp/call.h"
#include "gimp/image-scale.h"
#include "job/provenance.h"

/* Script-Fu reads no literal of over 1024 bytes. */
#define LONGEST_LITERAL 200

gboolean
tessera_image_differs_from_file (TesseraHandle image)
{
  return ! gimp_selection_is_empty (image) || gimp_image_is_dirty (image);
}

static gboolean
file_has_scale (TesseraHandle image, const TesseraScale *scale)
{
  return fabs (tessera_image_get_file_scale (image).x / scale->x - 1) < 1e-6;
}

static void
append_word (GString *text, const gchar *before, const gchar *word)
{
  g_string_append_printf (text, " %s", before);
  tessera_shell_append_word (text, word);
}

static void
append_option (GString               *text,
               const gchar           *name,
               const TesseraSettings *settings,
               const TesseraParam    *param)
{
  g_autofree gchar *value  = tessera_settings_get (settings, param);
  g_autofree gchar *option = g_strconcat ("--", name, "=", NULL);

  if (strcmp (value, tessera_param_get_batch_initial (param)) != 0)
    append_word (text, option, value);
}

gchar *
tessera_batch_as_command (const TesseraBatchSettings *batch)
{
  const TesseraFilter        *filter   = tessera_batch_get_filter (batch, NULL);
  g_autoptr (TesseraSettings) settings = tessera_batch_get_filter_settings (batch, NULL);
  g_autoptr (GString)         text     = g_string_new (filter->name);

  for (const TesseraParam *param = filter->schema.params; settings && param->name; param++)
    append_option (text, param->name, settings, param);
  for (const TesseraParam *param = tessera_batch_schema ()->params; param->name; param++)
    if (tessera_batch_option_name (param))
      append_option (text, tessera_batch_option_name (param), batch, param);
  append_word (text, *batch->input == '-' ? "-- " : "", *batch->input ? batch->input : "pictures/");
  return tessera_shell_make_command (text->str);
}

gchar *
tessera_call_as_command (const TesseraFilter   *filter,
                         const TesseraSettings *settings,
                         TesseraHandle          image)
{
  g_autoptr (TesseraSettings) kept  = tessera_settings_reduce (settings, TESSERA_RECORD_DRAWING);
  g_autofree gchar           *file  = tessera_image_get_source_name (image);
  TesseraScale                scale = tessera_image_get_scale (image, TESSERA_NONE);
  g_autoptr (GString)         text  = g_string_new (filter->name);
  gboolean                    draws = ! filter->tables;

  if (tessera_settings_lack_scale (kept) && scale.origin != TESSERA_SCALE_NONE
      && ! file_has_scale (image, &scale))
    tessera_settings_give_scale (kept, &scale);
  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    {
      append_option (text, param->name, kept, param);
      draws |= param->implied;
    }
  if (draws)
    g_string_append (text, " --out=results");
  append_word (text, "", g_path_is_absolute (file) ? file : "picture.png");
  return tessera_shell_make_command (text->str);
}

static void
append_literal (GString *text, const gchar *value)
{
  gboolean in_pieces = g_utf8_strlen (value, -1) > LONGEST_LITERAL;
  gint     n         = 0;

  g_string_append (text, in_pieces ? " (string-append \"" : " \"");
  for (const gchar *at = value; *at; at = g_utf8_next_char (at))
    {
      if (++n % LONGEST_LITERAL == 0 && in_pieces)
        g_string_append (text, "\" \"");
      if (strchr ("\"\\", *at))
        g_string_append_c (text, '\\');
      g_string_append_unichar (text, g_utf8_get_char (at));
    }
  g_string_append (text, in_pieces ? "\")" : "\"");
}

static void
append_named (GString *text, const TesseraSettings *settings)
{
  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    {
      g_autofree gchar *value = tessera_settings_get (settings, param);

      if (strcmp (value, param->initial) == 0)
        continue;
      g_string_append_printf (text, " #:%s", param->name);
      if (param->type == TESSERA_PARAM_BOOLEAN)
        g_string_append (text, TESSERA_VALUE (gboolean, settings, param) ? " TRUE" : " FALSE");
      else if (param->type == TESSERA_PARAM_INT || param->type == TESSERA_PARAM_DOUBLE)
        g_string_append_printf (text, " %s", value);
      else
        append_literal (text, value);
    }
}

gchar *
tessera_call_as_script (const TesseraFilter   *filter,
                        const TesseraSettings *settings,
                        TesseraHandle          image,
                        TesseraHandle          drawable)
{
  g_autoptr (TesseraSettings) kept = tessera_settings_reduce (
      settings, TESSERA_RECORD_DRAWING | TESSERA_RECORD_IMAGE | TESSERA_RECORD_PLACES);
  g_autofree gchar *options = tessera_settings_to_options (kept);
  GString          *text    = g_string_new (NULL);

  g_string_printf (text,
                   GIMP_MAJOR_VERSION == 2
                       ? "(%s%s RUN-NONINTERACTIVE %d %d"
                       : "(%s%s #:run-mode RUN-NONINTERACTIVE #:image %d #:drawables (vector %d)",
                   TESSERA_PROCEDURE_PREFIX, filter->name, gimp_image_get_id (image),
                   gimp_item_get_id (drawable));
  if (GIMP_MAJOR_VERSION == 2)
    append_literal (text, options);
  else
    append_named (text, kept);
  return g_string_free (g_string_append_c (text, ')'), FALSE);
}
