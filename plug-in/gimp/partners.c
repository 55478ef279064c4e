#include "gimp/partners.h"

#include "base/suggest.h"
#include "gimp/layers.h"
#include "gimp/procedures.h"

static TesseraHandle
find_layer (TesseraHandle image, const gchar *name, GError **error)
{
  TesseraHandle         layer  = gimp_image_get_layer_by_name (image, name);
  g_autoptr (GArray)    leaves = layer == TESSERA_NONE ? tessera_image_list_leaves (image) : NULL;
  g_autoptr (GPtrArray) names  = g_ptr_array_new_with_free_func (g_free);

  if (! leaves)
    return layer;
  for (guint i = 0; i < leaves->len; i++)
    g_ptr_array_add (names, gimp_item_get_name (g_array_index (leaves, TesseraHandle, i)));
  tessera_fail (error, _ ("The image has no layer '%s'."), name);
  tessera_suggest (name, names, "", error);
  return TESSERA_NONE;
}

/* A layer is read as the source is: under its live filters, and without what its mask hides. */
static gboolean
open_layer (TesseraOpenPartners *self,
            guint                index,
            const TesseraInput  *input,
            const TesseraJob    *job,
            GError             **error)
{
  const TesseraPartnerPlan *wanted = &job->plan.partners[index];
  TesseraHandle             layer
      = wanted->layer ? find_layer (input->image, wanted->layer, error) : input->drawable;
  TesseraCommon common
      = { TESSERA_TARGET_NONE, ! wanted->layer && ((const TesseraCommon *) job->settings)->merged };
  TesseraJob other
      = { job->filter, &common,
          .plan
          = { .reading = wanted->reading, .as_stored = wanted->as_stored, .allows_empty = TRUE } };
  TesseraInput *own = &self->layers[index];

  if (layer == TESSERA_NONE
      || ! tessera_input_locate (own, input->image, layer, NULL, &other, error)
      || ! tessera_input_open (own, &other, error))
    return FALSE;
  self->opened[index] = (TesseraPartner){ other.source.pixels, other.source.encoding };
  return (own->x == input->x && own->y == input->y
          && other.source.pixels->bounds.width == job->source.pixels->bounds.width
          && other.source.pixels->bounds.height == job->source.pixels->bounds.height)
         || tessera_fail (
             error,
             _ ("The layer '%s' has another size or place than the one that is measured. Use Layer > Layers to Image Size on both."),
             wanted->layer);
}

/* GIMP does not tell which page a layer is from, so the image and its partners must have one each.
 */
static gboolean
open_files (TesseraOpenPartners *self, const TesseraInput *input, TesseraJob *job, GError **error)
{
  g_autofree gchar            *name   = tessera_image_get_source_name (input->image);
  TesseraLoader                loader = tessera_gimp_loader ();
  g_auto (TesseraPartnerFiles) files  = { 0 };

  if (! g_path_is_absolute (name))
    return tessera_fail (
        error,
        _ ("The image is not from a file, so its paired file cannot be found. Open the paired file with File > Open as Layers, and measure that layer."));
  if (input->x != 0 || input->y != 0)
    return tessera_fail (
        error, _ ("The layer has been moved, so it no longer lies over its paired file."));
  return tessera_partner_files_find (&files, &job->plan, name, 1, FALSE, error)
         && tessera_page_partners_init (
             &self->files, &files,
             &(TesseraBatchPicture){ .options.reads_gamma = loader.reads_png_gamma }, 1, error)
         && tessera_page_partners_decode (&self->files, NULL, error)
         && tessera_page_partners_finish (&self->files, NULL, &job->source.pixels->bounds, &loader,
                                          &job->notices, error);
}

gboolean
tessera_open_partners_init (TesseraOpenPartners *self,
                            const TesseraInput  *input,
                            TesseraJob          *job,
                            GError             **error)
{
  guint n = job->plan.n_partners;

  *self         = (TesseraOpenPartners){ n, g_new0 (TesseraPartner, n), g_new0 (TesseraInput, n) };
  job->partners = self->opened;
  for (guint i = 0; i < n; i++)
    {
      const TesseraPartnerPlan *wanted = &job->plan.partners[i];

      if (wanted->kind == TESSERA_PARTNER_FILE)
        {
          if (! self->files.plan && ! open_files (self, input, job, error))
            return FALSE;
          self->opened[i] = tessera_page_partners_get (&self->files, i);
        }
      else if ((wanted->layer
                || tessera_partner_differs_from (wanted, &job->plan.reading, &job->source.encoding))
               && ! open_layer (self, i, input, job, error))
        return FALSE;
      /* A preview runs on a thread that must not be the one to look a profile up. */
      if (self->opened[i].pixels)
        tessera_encoding_find_space (&self->opened[i].encoding);
    }
  return TRUE;
}

void
tessera_open_partners_clear (TesseraOpenPartners *self)
{
  for (guint i = 0; i < self->n; i++)
    tessera_input_clear (&self->layers[i]);
  g_free (self->layers);
  g_free (self->opened);
  tessera_page_partners_clear (&self->files);
  *self = (TesseraOpenPartners){ 0 };
}
