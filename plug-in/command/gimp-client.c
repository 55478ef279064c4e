#include "command/gimp-client.h"

#include "command/gimp-process.h"

/* The calls of a loader carry no data of their own. */
static struct
{
  gboolean    with_data, verbose;
  TesseraGimp gimp;
  GError     *unavailable; /* so that it is not tried again for each file */
  GError     *problem;
  GHashTable *answers; /* to requests for colours, which each picture's plan makes again */
} client;

static GVariant *
request_new (TesseraLinkRequest kind, const gchar *name, const GArray *colors)
{
  const GArray none = { 0 };

  return g_variant_ref_sink (g_variant_new ("(i^ay@a(dddd))", kind, name,
                                            tessera_link_pack_colors (colors ? colors : &none)));
}

static gboolean
start (GError **error)
{
  if (! client.gimp.child && ! client.unavailable
      && ! tessera_gimp_start (&client.gimp, client.with_data, client.verbose, &client.unavailable))
    tessera_gimp_clear (&client.gimp);
  if (client.unavailable)
    g_propagate_error (error, g_error_copy (client.unavailable));
  return ! client.unavailable;
}

/* The next request starts another GIMP. */
static gboolean
give_up (GError **error)
{
  if (! *error)
    tessera_gimp_fail_lost (&client.gimp, error);
  tessera_gimp_clear (&client.gimp);
  return FALSE;
}

static gboolean
load (const gchar *path, gboolean as_stored, TesseraRaster *picture, GError **error)
{
  g_autoptr (GVariant) request
      = request_new (as_stored ? TESSERA_LINK_STORED_PICTURE : TESSERA_LINK_PICTURE, path, NULL);

  if (! start (error))
    {
      g_prefix_error (error,
                      "It is not a PNG, JPEG or TIFF file, and only GIMP opens other formats. ");
      return FALSE;
    }
  if (! tessera_link_send (&client.gimp.child->link, request)
      || ! tessera_link_receive_picture (&client.gimp.child->link, picture, error))
    return give_up (error);
  return ! *error;
}

static GVariant *
get_answer (GVariant *request, GError **error)
{
  g_autoptr (GBytes) key    = g_variant_get_data_as_bytes (request);
  GVariant          *answer = g_hash_table_lookup (client.answers, key);

  if (answer || ! start (error))
    return answer;
  answer = tessera_link_send (&client.gimp.child->link, request)
               ? tessera_link_receive (&client.gimp.child->link, TESSERA_LINK_COLORS)
               : NULL;
  if (answer)
    g_hash_table_insert (client.answers, g_steal_pointer (&key), answer);
  else
    give_up (error);
  return answer;
}

static gboolean
append_colors (TesseraLinkRequest kind,
               const gchar       *name,
               const GArray      *sent,
               GArray            *colors,
               GPtrArray         *names)
{
  g_autoptr (GVariant)     request = request_new (kind, name, sent);
  g_autoptr (GVariant)     packed  = NULL;
  g_autofree const gchar **texts   = NULL;
  GVariant                *answer;
  gboolean                 found;

  g_clear_error (&client.problem);
  answer = get_answer (request, &client.problem);
  if (! answer)
    {
      g_prefix_error (&client.problem, "Only GIMP knows its palettes and gradients, such as '%s'. ",
                      name);
      return FALSE;
    }
  g_variant_get (answer, "(b@a(dddd)^a&s)", &found, &packed, &texts);
  for (const gchar **text = texts; names && *text; text++)
    g_ptr_array_add (names, g_strdup (*text));
  tessera_link_append_colors (packed, colors);
  return found;
}

static gboolean
append_palette (const gchar *name, GArray *colors, GPtrArray *names)
{
  return append_colors (TESSERA_LINK_PALETTE, name, NULL, colors, names);
}

static gboolean
sample_gradient (const gchar        *name,
                 const TesseraColor *ink,
                 const TesseraColor *paper,
                 GArray             *samples)
{
  g_autoptr (GArray) sent = g_array_new (FALSE, TRUE, sizeof (TesseraColor));

  g_array_append_vals (sent, (TesseraColor[]){ *ink, *paper }, 2);
  g_array_set_size (sent, 2 + samples->len);
  return append_colors (TESSERA_LINK_GRADIENT, name, sent, g_array_set_size (samples, 0), NULL);
}

const TesseraLoader *
tessera_gimp_client_open (gboolean with_data, gboolean verbose)
{
  static const TesseraResources resources = { append_palette, sample_gradient };
  static const TesseraLoader    loader    = { &resources, load, GIMP_MAJOR >= 3 };

  client.with_data = with_data;
  client.verbose   = verbose;
  client.answers
      = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                               (GDestroyNotify) g_variant_unref);
  return &loader;
}

const GError *
tessera_gimp_client_get_problem (void)
{
  return client.problem;
}

void
tessera_gimp_client_close (void)
{
  tessera_gimp_clear (&client.gimp);
  g_clear_error (&client.unavailable);
  g_clear_error (&client.problem);
  g_clear_pointer (&client.answers, g_hash_table_unref);
}
