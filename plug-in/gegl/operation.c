/* A live filter as a GEGL operation. */
#include "gegl/operation.h"

#include <gegl-plugin.h>

#include "gegl/render.h"

typedef struct
{
  GeglOperationFilterClass parent;
  const TesseraFilter     *filter;
  GPtrArray               *specs;         /* a property's id is its index plus 1 */
  GParamSpec              *error, *valid; /* these follow from the others */
} OperationClass;

typedef struct
{
  GeglOperationFilter parent;
  GMutex              lock; /* a dialog may set values while another thread renders */
  GValue             *values;
  gchar              *error;
  gchar              *logged;
} Operation;

#define CLASS_OF(self) ((const OperationClass *) G_OBJECT_GET_CLASS (self))

static const Babl *
native_format (GeglOperation *operation)
{
  const Babl *format
      = operation->node ? gegl_operation_get_source_format (operation, "input") : NULL;

  if (! format || babl_space_is_cmyk (babl_format_get_space (format)))
    return babl_format ("R'G'B'A float");
  return format;
}

static void
plan_for (Operation *self, const Babl *native, const GeglRectangle *bounds, TesseraRender *render)
{
  const OperationClass *class = CLASS_OF (self);
  TesseraSettings *settings;

  g_mutex_lock (&self->lock);
  settings = tessera_properties_to_settings (class->filter, class->specs, self->values, native);
  g_mutex_unlock (&self->lock);
  tessera_render_init (render, class->filter, settings, native,
                       bounds ? bounds : &(GeglRectangle){ 0 });
}

static void
plan (GeglOperation *operation, TesseraRender *render)
{
  plan_for ((Operation *) operation, native_format (operation),
            gegl_operation_source_get_bounding_box (operation, "input"), render);
}

static void
prepare (GeglOperation *operation)
{
  g_auto (TesseraRender) render = { 0 };

  plan (operation, &render);
  gegl_operation_set_format (operation, "input", render.source_format);
  gegl_operation_set_format (operation, "output", render.result_format);
}

static GeglRectangle
get_required_for_output (GeglOperation *operation, const gchar *pad, const GeglRectangle *rect)
{
  g_auto (TesseraRender) render = { 0 };

  plan (operation, &render);
  return tessera_render_needs (&render, rect);
}

static GeglRectangle
get_cached_region (GeglOperation *operation, const GeglRectangle *rect)
{
  g_auto (TesseraRender) render = { 0 };

  plan (operation, &render);
  return tessera_render_worth_keeping (&render, rect);
}

static GeglRectangle
get_invalidated_by_change (GeglOperation *operation, const gchar *pad, const GeglRectangle *rect)
{
  g_auto (TesseraRender) render = { 0 };

  plan (operation, &render);
  return tessera_render_affects (&render, rect);
}

/* Every rectangle has the same thing to say, and once is enough. */
static void
log_once (Operation *self, const gchar *message)
{
  g_mutex_lock (&self->lock);
  if (g_strcmp0 (self->logged, message) != 0)
    {
      g_free (self->logged);
      self->logged = g_strdup (message);
      g_message ("%s: %s", CLASS_OF (self)->filter->live->name, message);
    }
  g_mutex_unlock (&self->lock);
}

static void
log_notices (Operation *self, const TesseraNotices *notices)
{
  g_autoptr (GString) text = g_string_new (NULL);

  /* The general ones concern figures, of which a live filter shows none. */
  for (guint i = 0; i < notices->length; i++)
    if (notices->all[i].kind == TESSERA_NOTICE_DOUBT)
      g_string_append_printf (text, "%s%s", text->len ? " " : "", notices->all[i].text.shown);
  if (text->len)
    log_once (self, text->str);
}

static gboolean
process (GeglOperation       *operation,
         GeglBuffer          *input,
         GeglBuffer          *output,
         const GeglRectangle *rect,
         gint                 level)
{
  g_auto (TesseraRender) render = { 0 };

  plan (operation, &render);
  if (! input
      || (! render.error
          && tessera_render_run (&render, input, output, rect,
                                 gegl_operation_use_opencl (operation), &render.error)))
    {
      log_notices ((Operation *) operation, &render.job.notices);
      return TRUE;
    }

  /* GIMP may be merging the filter, and must not lose the layer's pixels. */
  log_once ((Operation *) operation, render.error->message);
  gegl_buffer_copy (input, rect, GEGL_ABYSS_NONE, output, rect);
  return TRUE;
}

static gchar *
describe_error (Operation *self)
{
  g_auto (TesseraRender) render = { 0 };
  const gchar           *refusal;

  plan_for (self, babl_format ("R'G'B' u8"), NULL, &render);
  refusal = tessera_runners_get_refusal (render.settings);
  return g_strdup (render.error ? render.error->message : refusal ? refusal : "");
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  Operation *self = (Operation *) object;

  if (spec == CLASS_OF (self)->error)
    g_value_set_string (value, self->error);
  else if (spec == CLASS_OF (self)->valid)
    g_value_set_boolean (value, ! *self->error);
  else
    g_value_copy (&self->values[id - 1], value);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  Operation *self             = (Operation *) object;
  const OperationClass *class = CLASS_OF (self);
  g_autofree gchar *before    = NULL;

  /* GIMP writes every property back, even those that it can only read. */
  if (spec == class->error || spec == class->valid)
    return;
  g_mutex_lock (&self->lock);
  g_value_copy (value, &self->values[id - 1]);
  g_mutex_unlock (&self->lock);

  before      = self->error;
  self->error = describe_error (self);
  if (g_strcmp0 (before, self->error) != 0)
    {
      g_object_notify_by_pspec (object, class->error);
      g_object_notify_by_pspec (object, class->valid);
    }
}

static void
finalize (GObject *object)
{
  Operation *self = (Operation *) object;

  for (guint i = 0; i < CLASS_OF (self)->specs->len; i++)
    g_value_unset (&self->values[i]);
  g_free (self->values);
  g_free (self->error);
  g_free (self->logged);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (g_type_class_peek (GEGL_TYPE_OPERATION_FILTER))->finalize (object);
}

static void
instance_init (GTypeInstance *instance, gpointer class)
{
  Operation       *self  = (Operation *) instance;
  const GPtrArray *specs = ((const OperationClass *) class)->specs;

  g_mutex_init (&self->lock);
  self->error  = g_strdup ("");
  self->values = g_new0 (GValue, specs->len);
  for (guint i = 0; i < specs->len; i++)
    g_param_value_set_default (
        specs->pdata[i],
        g_value_init (&self->values[i], G_PARAM_SPEC_VALUE_TYPE (specs->pdata[i])));
}

static void
install_properties (OperationClass *self)
{
  self->specs = tessera_properties_new (self->filter);
  for (guint i = 0; i < self->specs->len; i++)
    g_object_class_install_property (G_OBJECT_CLASS (self), i + 1, self->specs->pdata[i]);

  /* GIMP's dialog shows the first as a warning, and needs the second to hide it.
   * A label of two lines would leave no room for the text.
   */
  self->error = g_param_spec_string ("error", _ ("Problem"),
                                     _ ("What is wrong with the settings, if anything"), "",
                                     TESSERA_PROPERTY_FLAGS);
  self->valid = g_param_spec_boolean ("valid", _ ("Valid"), _ ("Whether the settings can be used"),
                                      TRUE, TESSERA_PROPERTY_FLAGS);
  gegl_param_spec_set_property_key (self->error, "error", "true");
  gegl_param_spec_set_property_key (self->error, "visible", "! valid");
  gegl_param_spec_set_property_key (self->valid, "visible", "0");
  g_object_class_install_property (G_OBJECT_CLASS (self), self->specs->len + 1, self->error);
  g_object_class_install_property (G_OBJECT_CLASS (self), self->specs->len + 2, self->valid);
}

static void
class_init (gpointer class, gpointer data)
{
  g_autofree gchar    *menu      = tessera_menu_path (TESSERA_GROUP_LIVE);
  const TesseraFilter *filter    = data;
  const TesseraLive   *live      = filter->live;
  GObjectClass        *object    = class;
  GeglOperationClass  *operation = class;

  object->get_property                 = get_property;
  object->set_property                 = set_property;
  object->finalize                     = finalize;
  operation->prepare                   = prepare;
  operation->get_required_for_output   = get_required_for_output;
  operation->get_invalidated_by_change = get_invalidated_by_change;
  operation->get_cached_region         = get_cached_region;
  /* A runner shares a rectangle among threads by itself. */
  operation->threaded                           = FALSE;
  ((GeglOperationFilterClass *) class)->process = process;
  ((OperationClass *) class)->filter            = filter;
  install_properties (class);

  /* clang-format off */
  gegl_operation_class_set_keys (operation,
                                 "name", live->name,
                                 "title", _ (live->title),
                                 "description", _ (live->blurb),
                                 "categories", live->categories,
                                 "license", "GPL3+",
                                 "needs-alpha", "true",
                                 "gimp:menu-path", menu,
                                 NULL);
  /* clang-format on */
}

void
tessera_operation_register (const TesseraFilter *filter)
{
  const GTypeInfo info = { .class_size    = sizeof (OperationClass),
                           .class_init    = class_init,
                           .class_data    = filter,
                           .instance_size = sizeof (Operation),
                           .instance_init = instance_init };

  g_type_register_static (GEGL_TYPE_OPERATION_FILTER, filter->live->type_name, &info, 0);
}
