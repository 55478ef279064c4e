#include "job/notices.h"

static void
add (TesseraNotices *self, const gchar *text, gboolean general)
{
  /* A job that is run again on another device has the same things to say. */
  if (tessera_notices_has (self, text))
    return;
  self->texts                 = g_renew (gchar *, self->texts, self->length + 2);
  self->texts[self->length++] = g_strdup (text);
  self->texts[self->length]   = NULL;
  if (general && ! self->general)
    self->general = g_hash_table_new (g_str_hash, g_str_equal);
  if (general)
    g_hash_table_add (self->general, self->texts[self->length - 1]);
}

static void G_GNUC_PRINTF (3, 0)
    add_formatted (TesseraNotices *self, gboolean general, const gchar *format, va_list values)
{
  g_autofree gchar *text  = g_strdup_vprintf (format, values);
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);

  add (self, valid, general);
}

void
tessera_notices_add (TesseraNotices *self, const gchar *format, ...)
{
  va_list values;

  va_start (values, format);
  add_formatted (self, FALSE, format, values);
  va_end (values);
}

void
tessera_notices_add_general (TesseraNotices *self, const gchar *format, ...)
{
  va_list values;

  va_start (values, format);
  add_formatted (self, TRUE, format, values);
  va_end (values);
}

void
tessera_notices_add_all (TesseraNotices *self, const TesseraNotices *more)
{
  for (guint i = 0; i < more->length; i++)
    add (self, more->texts[i], tessera_notices_is_general (more, more->texts[i]));
}

gboolean
tessera_notices_has (const TesseraNotices *self, const gchar *text)
{
  return self->texts && g_strv_contains ((const gchar *const *) self->texts, text);
}

gboolean
tessera_notices_is_general (const TesseraNotices *self, const gchar *text)
{
  return self->general && g_hash_table_contains (self->general, text);
}

void
tessera_notices_clear (TesseraNotices *self)
{
  g_strfreev (self->texts);
  g_clear_pointer (&self->general, g_hash_table_unref);
  *self = (TesseraNotices){ 0 };
}
