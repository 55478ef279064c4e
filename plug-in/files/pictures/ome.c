#include "files/pictures/ome.h"

#include <string.h>

/* The axes along which planes follow each other. */
#define AXES "CZT"
#define N_AXES 3

/* An element Pixels. */
typedef struct
{
  gdouble      width, height;
  gboolean     calibrated;
  TesseraScale scale;
  gdouble      sizes[N_AXES];
  gchar        order[N_AXES + 1]; /* of the axes' letters, the quickest first */
} Series;

/* An element TiffData: the directories that hold planes of a series. */
typedef struct
{
  gdouble first, end;
  guint   series;
  gdouble start[N_AXES]; /* where its first plane is */
} Span;

struct TesseraOme
{
  GArray  *series, *spans;
  gchar   *uuid; /* of this file, among those that the description speaks of */
  gboolean broken, elsewhere;

  const gchar *file_name; /* while the description is read */
  gdouble      planes;    /* of the series that is being read */
  gboolean     in_span;
};

static const gchar *
without_prefix (const gchar *name)
{
  const gchar *colon = strchr (name, ':');

  return colon ? colon + 1 : name;
}

typedef struct
{
  const gchar **names, **values;
} Attributes;

static const gchar *
get_text (const Attributes *all, const gchar *name, const gchar *otherwise)
{
  for (gsize i = 0; all->names[i]; i++)
    if (strcmp (all->names[i], name) == 0)
      return all->values[i];
  return otherwise;
}

/* Something that is no number, such as one with a decimal comma, is 0. */
static gdouble
get_number (const Attributes *all, const gchar *name, gdouble otherwise)
{
  const gchar *text = get_text (all, name, NULL);
  gchar       *end;
  gdouble      number = text ? g_ascii_strtod (text, &end) : otherwise;

  return text && *end ? 0 : number;
}

static void
add_series (TesseraOme *self, const Attributes *all)
{
  const gchar *unit   = get_text (all, "PhysicalSizeXUnit", "um");
  const gchar *order  = get_text (all, "DimensionOrder", "");
  gdouble      width  = get_number (all, "PhysicalSizeX", 0);
  gboolean     square = ! get_text (all, "PhysicalSizeY", NULL);
  Series       series = {
          get_number (all, "SizeX", 0),
          get_number (all, "SizeY", 0),
          get_text (all, "PhysicalSizeX", NULL) && strcmp (unit, "pixel") != 0,
  };

  if (series.calibrated)
    series.scale
        = tessera_scale_from_sides (width, unit, get_number (all, "PhysicalSizeY", width),
                                    square ? unit : get_text (all, "PhysicalSizeYUnit", "um"));
  series.sizes[0] = get_number (all, "SizeC", 1);
  series.sizes[1] = get_number (all, "SizeZ", 1);
  series.sizes[2] = get_number (all, "SizeT", 1);
  g_strlcpy (series.order, order + strspn (order, "XY"), sizeof series.order);
  self->planes = series.sizes[0] * series.sizes[1] * series.sizes[2];
  g_array_append_val (self->series, series);
}

static void
add_span (TesseraOme *self, const Attributes *all)
{
  /* Without a count, a span that names a directory has only that one, and any other has all. */
  gdouble first = get_number (all, "IFD", 0);
  gdouble count
      = get_number (all, "PlaneCount",
                    get_number (all, "NumPlanes", get_text (all, "IFD", NULL) ? 1 : self->planes));
  Span span = { first,
                first + count,
                self->series->len - 1,
                { get_number (all, "FirstC", 0), get_number (all, "FirstZ", 0),
                  get_number (all, "FirstT", 0) } };

  g_array_append_val (self->spans, span);
  self->in_span = TRUE;
}

/* A span that names another file says nothing of this one's directories. */
static void
disown_span (const TesseraOme *self)
{
  g_array_index (self->spans, Span, self->spans->len - 1).end = 0;
}

static void
on_start (GMarkupParseContext *context,
          const gchar         *element,
          const gchar        **names,
          const gchar        **values,
          gpointer             data,
          GError             **error)
{
  TesseraOme      *self = data;
  const Attributes all  = { names, values };

  element = without_prefix (element);
  if (strcmp (element, "OME") == 0 && ! self->uuid)
    self->uuid = g_strdup (get_text (&all, "UUID", NULL));
  else if (strcmp (element, "Pixels") == 0)
    add_series (self, &all);
  else if (strcmp (element, "TiffData") == 0 && self->series->len > 0)
    add_span (self, &all);
  else if (strcmp (element, "UUID") == 0 && self->in_span && ! self->uuid
           && strcmp (get_text (&all, "FileName", "/"), self->file_name) != 0)
    disown_span (self);
  self->elsewhere |= strcmp (element, "BinaryOnly") == 0;
}

static void
on_end (GMarkupParseContext *context, const gchar *element, gpointer data, GError **error)
{
  if (strcmp (without_prefix (element), "TiffData") == 0)
    ((TesseraOme *) data)->in_span = FALSE;
}

static void
on_text (GMarkupParseContext *context,
         const gchar         *text,
         gsize                length,
         gpointer             data,
         GError             **error)
{
  TesseraOme       *self = data;
  g_autofree gchar *uuid = self->in_span ? g_strstrip (g_strndup (text, length)) : NULL;

  if (uuid && *uuid && self->uuid && strcmp (uuid, self->uuid) != 0)
    disown_span (self);
}

TesseraOme *
tessera_ome_parse (const gchar *description, const gchar *file_name)
{
  static const GMarkupParser      parser  = { on_start, on_end, on_text };
  g_autoptr (GMarkupParseContext) context = NULL;
  const gchar                    *start   = strchr (description, '<');
  TesseraOme                     *self;

  if (! start || ! g_regex_match_simple ("<(\\w+:)?OME[\\s>]", start, G_REGEX_RAW, 0))
    return NULL;
  self            = g_new0 (TesseraOme, 1);
  self->file_name = file_name;
  self->series    = g_array_new (FALSE, FALSE, sizeof (Series));
  self->spans     = g_array_new (FALSE, FALSE, sizeof (Span));
  context         = g_markup_parse_context_new (&parser, 0, self, NULL);
  self->broken    = ! g_markup_parse_context_parse (context, start, -1, NULL)
                 || ! g_markup_parse_context_end_parse (context, NULL);
  return self;
}

void
tessera_ome_free (TesseraOme *self)
{
  if (! self)
    return;
  g_array_unref (self->series);
  g_array_unref (self->spans);
  g_free (self->uuid);
  g_free (self);
}

gboolean
tessera_ome_is_broken (const TesseraOme *self)
{
  return self->broken;
}

/* Without a span that tells, any series will do if all have one scale.  One of that size is
 * preferred. */
static const Series *
find_any_series (const TesseraOme *self, guint64 width, guint64 height)
{
  const Series *found = NULL;

  for (guint i = 0; i < self->series->len; i++)
    {
      const Series *series = &g_array_index (self->series, Series, i);

      if (found && (series->scale.x != found->scale.x || series->scale.y != found->scale.y))
        return NULL;
      if (! found || (series->width == (gdouble) width && series->height == (gdouble) height))
        found = series;
    }
  return found;
}

static const Span *
find_span (const TesseraOme *self, guint directory)
{
  /* Files with a span for each plane have them in order, which spares a long search. */
  for (guint i = 0; i < self->spans->len && directory != TESSERA_ANY_DIRECTORY; i++)
    {
      const Span *span = &g_array_index (self->spans, Span, (directory + i) % self->spans->len);

      if (directory >= span->first && directory < span->end)
        return span;
    }
  return NULL;
}

gboolean
tessera_calibrate_by_ome (const TesseraOme *self,
                          guint             directory,
                          guint64           width,
                          guint64           height,
                          TesseraScale     *scale)
{
  const Span   *span   = find_span (self, directory);
  const Series *series = span ? &g_array_index (self->series, Series, span->series)
                              : find_any_series (self, width, height);

  if (self->broken)
    *scale = tessera_scale_refused (N_ ("The picture's OME description is damaged."));
  else if (self->elsewhere)
    *scale = tessera_scale_refused (N_ ("The picture's OME description is in another file."));
  else if (! series)
    *scale = tessera_scale_refused (
        N_ ("The OME description has several scales, and does not tell which is this picture's."));
  else if (! series->calibrated)
    return FALSE;
  else if (series->width != (gdouble) width || series->height != (gdouble) height)
    *scale = tessera_scale_of_another_size ();
  else
    *scale = series->scale;
  return TRUE;
}

TesseraPlace
tessera_ome_find_place (const TesseraOme *self, guint directory, gint bands)
{
  const Span   *span = find_span (self, directory);
  const Series *series;
  gdouble       index, step = 1, channel_step = 0;
  TesseraPlace  place;

  if (! span)
    return (TesseraPlace){ 0 };
  series = &g_array_index (self->series, Series, span->series);
  index  = directory - span->first;
  for (const gchar *letter = series->order; *letter && strchr (AXES, *letter); letter++)
    {
      gsize axis = strcspn (AXES, (gchar[]){ *letter, 0 });

      index += span->start[axis] * step;
      channel_step = axis == 0 ? step : channel_step;
      /* SizeC counts each band of a page. */
      step *= series->sizes[axis] / (axis == 0 ? bands : 1);
    }
  place = tessera_place_of_plane (index, series->sizes[0] / bands, channel_step);
  if (place.first_band)
    place = (TesseraPlace){ (place.first_band - 1) * bands + 1,
                            (guint64) span->series << 32 | place.scene };
  return place;
}
