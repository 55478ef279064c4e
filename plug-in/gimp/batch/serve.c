/* The plug-in's side of the command `tessera`. */
#include "batch/requests.h"
#include "gimp/procedures.h"

static gboolean
answer_with_picture (TesseraLink         *link,
                     const TesseraLoader *loader,
                     const gchar         *path,
                     gboolean             as_stored)
{
  g_auto (TesseraRaster) picture = { 0 };
  g_autoptr (GError)     problem = NULL;

  loader->load (path, as_stored, &picture, &problem);
  return tessera_link_send_picture (link, &picture, problem);
}

static gboolean
sample_gradient (const TesseraResources *resources, const gchar *name, GArray *colors)
{
  TesseraColor ink   = g_array_index (colors, TesseraColor, 0),
               paper = g_array_index (colors, TesseraColor, 1);

  return resources->sample_gradient (name, &ink, &paper, g_array_remove_range (colors, 0, 2));
}

static gboolean
answer (TesseraLink *link, const TesseraLoader *loader)
{
  g_autoptr (GVariant)  request = tessera_link_receive (link, TESSERA_LINK_REQUEST);
  g_autoptr (GVariant)  packed  = NULL;
  g_autoptr (GArray)    colors  = g_array_new (FALSE, FALSE, sizeof (TesseraColor));
  g_autoptr (GPtrArray) names   = g_ptr_array_new_with_free_func (g_free);
  const gchar          *name;
  gint                  kind;
  gboolean              found;

  if (! request)
    return FALSE;
  g_variant_get (request, "(i^&ay@a(dddd))", &kind, &name, &packed);
  if (kind == TESSERA_LINK_PICTURE || kind == TESSERA_LINK_STORED_PICTURE)
    return answer_with_picture (link, loader, name, kind == TESSERA_LINK_STORED_PICTURE);
  tessera_link_append_colors (packed, colors);
  found = kind == TESSERA_LINK_PALETTE
              ? loader->resources->append_palette (name, colors, names)
              : colors->len > 2 && sample_gradient (loader->resources, name, colors);
  return tessera_link_send (
      link, g_variant_new ("(b@a(dddd)@as)", found, tessera_link_pack_colors (colors),
                           g_variant_new_strv ((const gchar *const *) names->pdata, names->len)));
}

gboolean
tessera_serve_command (TesseraCall *call, GError **error)
{
  g_auto (TesseraLink) link = { 0 };
  TesseraLoader        loader;

  if (! tessera_link_open_to_parent (&link))
    return tessera_refuse (error, "Only the command tessera, of version " TESSERA_VERSION
                                  ", calls this. Use plug-in-tessera-batch.");
  loader = tessera_gimp_loader ();
  while (answer (&link, &loader))
    continue;
  return TRUE;
}
