/* The partners of a file's pages: finding them, and reading them. */
#pragma once

#include "batch/picture.h"

/* The partners' files, as far as they can be known without decoding them.  It starts zeroed. */
typedef struct
{
  const TesseraPlan *plan;
  gchar            **paths; /* for each of the plan's partners; NULL if it is the picture itself */
  TesseraContents   *contents; /* likewise */
} TesseraPartnerFiles;

/* `pages` counts those of the file at `path`.  A paired file must have as many.  In GIMP, a band is
 * not read from the file.
 */
gboolean tessera_partner_files_find (TesseraPartnerFiles *self,
                                     const TesseraPlan   *plan,
                                     const gchar         *path,
                                     guint                pages,
                                     gboolean             reads_bands,
                                     GError             **error);
/* The digest of the file `own`, followed by those of its paired files.  NULL on an error. */
gchar *
tessera_partner_files_digest (const TesseraPartnerFiles *self, const gchar *own, GError **error);
void tessera_partner_files_clear (TesseraPartnerFiles *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraPartnerFiles, tessera_partner_files_clear)

/* The partners of one page.  It starts zeroed. */
typedef struct
{
  const TesseraPlan   *plan;
  TesseraBatchPicture *pictures; /* for each of the plan's.  One without a path is not needed. */
} TesseraPagePartners;

/* `own` is the page with that number, from 1. */
gboolean tessera_page_partners_init (TesseraPagePartners       *self,
                                     const TesseraPartnerFiles *files,
                                     const TesseraBatchPicture *own,
                                     guint                      number,
                                     GError                   **error);
/* As for a TesseraBatchPicture.  `own` is decoded too, side by side with them, unless it is NULL.
 */
gboolean tessera_page_partners_decode (const TesseraPagePartners *self,
                                       TesseraBatchPicture       *own,
                                       GError                   **error);
/* `own` is finished, or NULL in GIMP.  All must have these bounds.  Adds the partners' doubts to
 * `notices`. */
gboolean tessera_page_partners_finish (const TesseraPagePartners *self,
                                       const TesseraBatchPicture *own,
                                       const TesseraRect         *bounds,
                                       const TesseraLoader       *loader,
                                       TesseraNotices            *notices,
                                       GError                   **error);
/* Fails if a partner that is read as it is needed has turned out to be damaged. */
gboolean tessera_page_partners_check (const TesseraPagePartners *self, GError **error);
/* What a job is given for one of them. */
TesseraPartner tessera_page_partners_get (const TesseraPagePartners *self, guint index);
void           tessera_page_partners_clear (TesseraPagePartners *self);
