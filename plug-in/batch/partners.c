#include "batch/partners.h"

#include "base/paths.h"
#include "base/threads.h"
#include "batch/paired-files.h"
#include "files/record.h"

/* An error about a band needs no name, since it is of the picture's own file. */
static gboolean
name_culprit (const TesseraPartnerPlan *partner, const gchar *path, GError **error)
{
  g_autofree gchar *name = tessera_path_to_text (path);

  if (partner->kind == TESSERA_PARTNER_FILE)
    g_prefix_error (error, _ ("Its paired file '%s' cannot be used. "), name);
  return FALSE;
}

static gboolean
find_file (const TesseraPartnerPlan *partner,
           const gchar              *path,
           guint                     pages,
           gchar                   **found,
           TesseraContents          *contents,
           GError                  **error)
{
  *found = partner->kind == TESSERA_PARTNER_FILE ? tessera_paired_file_find (partner, path, error)
                                                 : g_strdup (path);
  if (! *found)
    return FALSE;
  return (tessera_contents_read_band (contents, *found, partner->band, error)
          && (partner->kind == TESSERA_PARTNER_BAND || contents->pages->len == pages
              || tessera_fail (
                  error, _ ("It has another number of pages than the picture: %u instead of %u."),
                  contents->pages->len, pages)))
         || name_culprit (partner, *found, error);
}

gboolean
tessera_partner_files_find (TesseraPartnerFiles *self,
                            const TesseraPlan   *plan,
                            const gchar         *path,
                            guint                pages,
                            gboolean             reads_bands,
                            GError             **error)
{
  *self = (TesseraPartnerFiles){ plan, g_new0 (gchar *, plan->n_partners),
                                 g_new0 (TesseraContents, plan->n_partners) };
  for (guint i = 0; i < plan->n_partners; i++)
    if ((plan->partners[i].kind == TESSERA_PARTNER_FILE
         || (reads_bands && plan->partners[i].kind == TESSERA_PARTNER_BAND))
        && ! find_file (&plan->partners[i], path, pages, &self->paths[i], &self->contents[i],
                        error))
      return FALSE;
  return TRUE;
}

/* Returns TRUE if there is none.  It frees the others. */
static gboolean
take_first_error (GError **errors, gint n, GError **error)
{
  gboolean success = TRUE;

  for (gint i = 0; i < n; i++)
    if (errors[i])
      {
        g_propagate_error (success ? error : NULL, errors[i]);
        success = FALSE;
      }
  return success;
}

/* Index 0 is the picture's own file. */
typedef struct
{
  const TesseraPartnerFiles *partners;
  const gchar               *own;
  gchar                     *digests[1 + TESSERA_MOST_PARTNERS];
  GError                    *errors[1 + TESSERA_MOST_PARTNERS];
} Digesting;

static void
digest_some (gint first, gint end, gpointer data)
{
  Digesting *self = data;

  for (gint i = first; i < end; i++)
    {
      const TesseraPartnerPlan *partner = i ? &self->partners->plan->partners[i - 1] : NULL;
      const gchar              *path    = i ? self->partners->paths[i - 1] : self->own;

      if (! partner || partner->kind == TESSERA_PARTNER_FILE)
        self->digests[i] = tessera_digest_file (path, &self->errors[i]);
      if (partner && self->errors[i])
        name_culprit (partner, path, &self->errors[i]);
    }
}

gchar *
tessera_partner_files_digest (const TesseraPartnerFiles *self, const gchar *own, GError **error)
{
  Digesting           digesting = { self, own };
  gint                n         = 1 + (gint) self->plan->n_partners;
  g_autoptr (GString) all       = g_string_new (NULL);

  tessera_threads_share (n, tessera_threads_get_limit (), digest_some, &digesting);
  for (gint i = 0; i < n; i++)
    {
      g_autofree gchar *digest = digesting.digests[i];

      if (digest)
        g_string_append_printf (all, "%s%s", i ? " " : "", digest);
    }
  return take_first_error (digesting.errors, n, error) ? g_strdup (all->str) : NULL;
}

void
tessera_partner_files_clear (TesseraPartnerFiles *self)
{
  for (guint i = 0; self->plan && i < self->plan->n_partners; i++)
    {
      g_free (self->paths[i]);
      tessera_contents_clear (&self->contents[i]);
    }
  g_free (self->paths);
  g_free (self->contents);
}

/* The page of another band that shows the same slice at the same time. */
static const TesseraPage *
find_in_band (const TesseraContents *band, const TesseraPage *own)
{
  const TesseraPage *pages = (const TesseraPage *) band->pages->data;

  if (! tessera_contents_is_hyperstack (band))
    return own;
  /* Scenes are mostly in their order, which spares a long search. */
  for (guint i = 0; i < band->pages->len; i++)
    if (pages[(own->place.scene + i) % band->pages->len].place.scene == own->place.scene)
      return &pages[(own->place.scene + i) % band->pages->len];
  return NULL;
}

gboolean
tessera_page_partners_init (TesseraPagePartners       *self,
                            const TesseraPartnerFiles *files,
                            const TesseraBatchPicture *own,
                            guint                      number,
                            GError                   **error)
{
  *self
      = (TesseraPagePartners){ files->plan, g_new0 (TesseraBatchPicture, files->plan->n_partners) };
  for (guint i = 0; i < self->plan->n_partners; i++)
    {
      const TesseraPartnerPlan *wanted   = &self->plan->partners[i];
      const TesseraContents    *contents = &files->contents[i];
      const TesseraPage        *page;

      if (! files->paths[i])
        continue;
      page = wanted->kind == TESSERA_PARTNER_BAND
                 ? find_in_band (contents, &own->page)
                 : &g_array_index (contents->pages, TesseraPage, number - 1);
      if (! page)
        return tessera_fail (error, _ ("This page has no band %d."), wanted->band);
      self->pictures[i]
          = (TesseraBatchPicture){ g_strdup (files->paths[i]),
                                   contents->type,
                                   *page,
                                   { wanted->band, own->options.reads_gamma, wanted->reading },
                                   wanted->as_stored };
    }
  return TRUE;
}

typedef struct
{
  const TesseraPagePartners *partners;
  TesseraBatchPicture       *own;
  GError                    *errors[1 + TESSERA_MOST_PARTNERS];
} Decoding;

/* Index 0 is the picture itself. */
static void
decode_some (gint first, gint end, gpointer data)
{
  Decoding *self = data;

  for (gint i = first; i < end; i++)
    {
      TesseraBatchPicture *picture = i ? &self->partners->pictures[i - 1] : self->own;

      if (picture && picture->path && ! tessera_batch_picture_decode (picture, &self->errors[i])
          && i)
        name_culprit (&self->partners->plan->partners[i - 1], picture->path, &self->errors[i]);
    }
}

gboolean
tessera_page_partners_decode (const TesseraPagePartners *self,
                              TesseraBatchPicture       *own,
                              GError                   **error)
{
  Decoding decoding = { self, own };
  gint     n        = 1 + (gint) self->plan->n_partners;

  tessera_threads_share (n, tessera_threads_count_available (), decode_some, &decoding);
  return take_first_error (decoding.errors, n, error);
}

/* The picture itself is read a second time only if that can give other numbers. */
static gboolean
read_own_again (const TesseraPartnerPlan  *wanted,
                const TesseraBatchPicture *own,
                TesseraBatchPicture       *again,
                GError                   **error)
{
  gint band = wanted->reading.colors ? 0 : own->options.band;

  if (band == own->options.band
      && ! tessera_partner_differs_from (
          wanted, own->page.has_lut ? &own->options.reading : &wanted->reading,
          &own->raster.encoding))
    return TRUE;
  *again = (TesseraBatchPicture){ g_strdup (own->path),
                                  own->type,
                                  own->page,
                                  { band, own->options.reads_gamma, wanted->reading },
                                  wanted->as_stored };
  return tessera_batch_picture_decode (again, error);
}

static gboolean
check_size (const TesseraBatchPicture *partner, const TesseraRect *bounds, GError **error)
{
  const TesseraRect *size = &tessera_raster_get_surface (&partner->raster)->bounds;

  return (size->width == bounds->width && size->height == bounds->height)
         || tessera_fail (error, _ ("It has %dx%d pixels, but the picture has %dx%d."), size->width,
                          size->height, bounds->width, bounds->height);
}

gboolean
tessera_page_partners_finish (const TesseraPagePartners *self,
                              const TesseraBatchPicture *own,
                              const TesseraRect         *bounds,
                              const TesseraLoader       *loader,
                              TesseraNotices            *notices,
                              GError                   **error)
{
  for (guint i = 0; i < self->plan->n_partners; i++)
    {
      const TesseraPartnerPlan *wanted  = &self->plan->partners[i];
      TesseraBatchPicture      *picture = &self->pictures[i];

      if (own && wanted->kind == TESSERA_PARTNER_SELF
          && ! read_own_again (wanted, own, picture, error))
        return FALSE;
      if (picture->path
          && ! (tessera_batch_picture_finish (picture, loader, error)
                && check_size (picture, bounds, error)))
        return name_culprit (wanted, picture->path, error);
      tessera_notices_add_all (notices, &picture->raster.notices);
    }
  return TRUE;
}

gboolean
tessera_page_partners_check (const TesseraPagePartners *self, GError **error)
{
  for (guint i = 0; self->plan && i < self->plan->n_partners; i++)
    {
      const TesseraStream *stream = self->pictures[i].raster.stream;

      if (stream && stream->error)
        {
          g_propagate_error (error, g_error_copy (stream->error));
          return name_culprit (&self->plan->partners[i], self->pictures[i].path, error);
        }
    }
  return TRUE;
}

TesseraPartner
tessera_page_partners_get (const TesseraPagePartners *self, guint index)
{
  const TesseraRaster *raster = &self->pictures[index].raster;

  return (TesseraPartner){ tessera_raster_get_surface (raster), raster->encoding };
}

void
tessera_page_partners_clear (TesseraPagePartners *self)
{
  for (guint i = 0; self->plan && i < self->plan->n_partners; i++)
    tessera_batch_picture_clear (&self->pictures[i]);
  g_free (self->pictures);
  *self = (TesseraPagePartners){ 0 };
}
