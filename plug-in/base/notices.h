/* Things to tell the user that are no reason to fail. */
#pragma once

#include "base/base.h"

/* A sentence as the user is shown it, and in English, as tables have it.  Both are interned. */
typedef struct
{
  const gchar *shown, *english;
} TesseraSentence;

/* `format` is marked with N_ (), since it is needed in both languages. */
TesseraSentence tessera_sentence_new (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

typedef enum
{
  TESSERA_NOTICE_DOUBT,   /* about one picture's figures */
  TESSERA_NOTICE_GENERAL, /* a doubt that is likely to hold for all pictures, so a batch tells it
                             once */
  TESSERA_NOTICE_REMARK,  /* what was left out on purpose, which is not worth a message in GIMP */
  TESSERA_NOTICE_HINT     /* advice that puts no figure in doubt */
} TesseraNoticeKind;

typedef struct
{
  TesseraSentence   text;
  TesseraNoticeKind kind;
} TesseraNotice;

/* It starts zeroed, and holds each sentence only once. */
typedef struct
{
  guint          length;
  TesseraNotice *all;
} TesseraNotices;

/* `kind` is DOUBT, GENERAL, REMARK or HINT.  The rest is as for tessera_sentence_new (). */
#define tessera_notices_add(self, kind, ...) \
  tessera_notices_put (                      \
      self, (TesseraNotice){ tessera_sentence_new (__VA_ARGS__), TESSERA_NOTICE_##kind })
void tessera_notices_put (TesseraNotices *self, TesseraNotice notice);
void tessera_notices_add_all (TesseraNotices *self, const TesseraNotices *more);

gboolean tessera_notices_has (const TesseraNotices *self, const TesseraNotice *notice);
/* All but the hints, in English, one after another, as the column `notes` has them. */
gchar *tessera_notices_to_notes (const TesseraNotices *self);
void   tessera_notices_clear (TesseraNotices *self);
