#include "base/notices.h"

static const gchar *G_GNUC_PRINTF (1, 0) intern_formatted (const gchar *format, va_list values)
{
  g_autofree gchar *text  = g_strdup_vprintf (format, values);
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);

  return g_intern_string (valid);
}

TesseraSentence
tessera_sentence_new (const gchar *format, ...)
{
  TesseraSentence sentence;
  va_list         values, again;

  va_start (values, format);
  va_copy (again, values);
  sentence.shown   = intern_formatted (_ (format), values);
  sentence.english = intern_formatted (format, again);
  va_end (again);
  va_end (values);
  return sentence;
}

void
tessera_notices_put (TesseraNotices *self, TesseraNotice notice)
{
  /* A job that is run again on another device has the same things to say. */
  if (tessera_notices_has (self, &notice))
    return;
  self->all                 = g_renew (TesseraNotice, self->all, self->length + 1);
  self->all[self->length++] = notice;
}

void
tessera_notices_add_all (TesseraNotices *self, const TesseraNotices *more)
{
  for (guint i = 0; i < more->length; i++)
    tessera_notices_put (self, more->all[i]);
}

gboolean
tessera_notices_has (const TesseraNotices *self, const TesseraNotice *notice)
{
  for (guint i = 0; i < self->length; i++)
    if (self->all[i].text.english == notice->text.english)
      return TRUE;
  return FALSE;
}

gchar *
tessera_notices_to_notes (const TesseraNotices *self)
{
  GString *notes = g_string_new (NULL);

  for (guint i = 0; i < self->length; i++)
    if (self->all[i].kind != TESSERA_NOTICE_HINT)
      g_string_append_printf (notes, "%s%s", notes->len ? " " : "", self->all[i].text.english);
  return g_string_free (notes, FALSE);
}

void
tessera_notices_clear (TesseraNotices *self)
{
  g_free (self->all);
  *self = (TesseraNotices){ 0 };
}
