/* The procedure Set Scale, and its dialog. */
#include <math.h>

#include "gimp/dialog/widgets.h"
#include "gimp/dialog/window.h"
#include "gimp/image-scale.h"
#include "gimp/layers.h"
#include "gimp/parasites.h"
#include "gimp/procedures.h"
#include "gimp/stored-scale.h"

#define NOTE_WIDTH 420
/* How closely a curve is followed, in pixels. */
#define PRECISION 0.01
/* It holds what the path and the selection measured when last seen, and which was the newer. */
#define SEEN_PARASITE "tessera-lengths"

typedef struct
{
  gdouble  length;
  gint     unit, along;
  gdouble  pixels;
  gboolean remove;
} Settings;

typedef struct
{
  gdouble pixels, pixels_per_cm;
} Returns;

enum
{
  ALONG_AUTO,
  ALONG_PATH,
  ALONG_WIDTH,
  ALONG_HEIGHT,
  ALONG_DIAGONAL
};

static const TesseraChoice alongs[] = {
  [ALONG_AUTO]     = { "auto", N_ ("The newer of the path and the selection") },
  [ALONG_PATH]     = { "path", N_ ("The active path") },
  [ALONG_WIDTH]    = { "width", N_ ("The selection's width") },
  [ALONG_HEIGHT]   = { "height", N_ ("The selection's height") },
  [ALONG_DIAGONAL] = { "diagonal", N_ ("The selection's diagonal") },
  { NULL },
};

static const TesseraChoice units[] = { TESSERA_LENGTH_CHOICES, { NULL } };

#define TO_SET "remove=false"

/* clang-format off */
static const TesseraParam params[] = {
  { "length", TESSERA_PARAM_DOUBLE, offsetof (Settings, length), "0",
    N_ ("True _length"), N_ ("The true length of the path or the selection"), 0, 1e9, .when = TO_SET, .decimals = 6 },
  { "unit", TESSERA_PARAM_CHOICE, offsetof (Settings, unit), "cm",
    N_ ("Unit"), N_ ("The unit of the true length"), .choices = units, .when = TO_SET },
  { "along", TESSERA_PARAM_CHOICE, offsetof (Settings, along), "auto",
    N_ ("Taken _from"), N_ ("The path or selection that marks the known length in the image"), .choices = alongs, .when = TO_SET },
  { "pixels", TESSERA_PARAM_DOUBLE, offsetof (Settings, pixels), "0",
    N_ ("Or in _pixels"), N_ ("The known length in pixels. With 0, the path or the selection is measured."), 0, 1e9,
    .when = TO_SET, .decimals = 2, .is_scale = TRUE },
  { "remove", TESSERA_PARAM_BOOLEAN, offsetof (Settings, remove), "false",
    N_ ("Re_move the scale"), N_ ("Remove the scale that was set for this image") },
  { NULL },
};

static const TesseraParam returns[] = {
  { "pixels", TESSERA_PARAM_DOUBLE, offsetof (Returns, pixels), .blurb = N_ ("The length in pixels") },
  { "pixels-per-cm", TESSERA_PARAM_DOUBLE, offsetof (Returns, pixels_per_cm), .blurb = N_ ("The scale that was set") },
  { NULL },
};
/* clang-format on */

/* 0 if there is none. */
static gdouble
measure_path (TesseraHandle image)
{
  TesseraHandle    path    = tessera_image_get_active_path (image);
  TesseraCount     n       = 0;
  g_autofree gint *strokes = path != TESSERA_NONE && ! tessera_is_scale_marker (path)
                                 ? gimp_path_get_strokes (path, &n)
                                 : NULL;
  gdouble          length  = 0;

  for (TesseraCount i = 0; i < n; i++)
    length += MAX (gimp_path_stroke_get_length (path, strokes[i], PRECISION), 0);
  return length;
}

static gdouble
measure_selection (TesseraHandle image, gint along)
{
  GeglRectangle bounds;

  if (! tessera_image_get_selection_bounds (image, &bounds))
    return 0;
  if (along == ALONG_DIAGONAL)
    return hypot (bounds.width, bounds.height);
  return along == ALONG_WIDTH    ? bounds.width
         : along == ALONG_HEIGHT ? bounds.height
                                 : MAX (bounds.width, bounds.height);
}

/* GIMP does not say when either was made.  A path stays and a selection seldom does, so the
 * selection is taken unless only the path has changed since the two were last seen.
 */
static gboolean
is_path_newer (TesseraHandle image)
{
  g_autofree gchar *text      = tessera_image_get_text (image, SEEN_PARASITE);
  g_auto (GStrv)    then      = g_strsplit (text ? text : "  ", " ", 3);
  g_autofree gchar *path      = tessera_number_to_text (measure_path (image));
  g_autofree gchar *selection = tessera_number_to_text (measure_selection (image, ALONG_DIAGONAL));
  gboolean          newer     = g_strv_length (then) == 3 && g_str_equal (selection, then[1])
                   && (! g_str_equal (path, then[0]) || g_str_equal (then[2], "path"));
  g_autofree gchar *now = g_strjoin (" ", path, selection, newer ? "path" : "selected", NULL);

  tessera_image_set_text (image, SEEN_PARASITE, 0, now);
  return newer;
}

static gboolean
measure (TesseraHandle   image,
         const Settings *settings,
         gdouble        *pixels,
         gboolean       *on_path,
         GError        **error)
{
  gdouble path = measure_path (image), selection = measure_selection (image, settings->along);

  *on_path = settings->along == ALONG_PATH
             || (settings->along == ALONG_AUTO
                 && ((is_path_newer (image) && path > 0) || selection == 0));
  *pixels = settings->pixels > 0 ? settings->pixels : *on_path ? path : selection;
  return *pixels > 0
         || tessera_fail (
             error,
             _ ("There is nothing to take the length from. Draw a path along a known length, or select across it."));
}

static gboolean
find_scale (const Settings *settings, gdouble pixels, TesseraScale *scale, GError **error)
{
  *scale = tessera_scale_new (TESSERA_SCALE_IMAGE, pixels, pixels,
                              settings->length
                                  * tessera_length_unit_to_cm (units[settings->unit].name));
  return scale->origin != TESSERA_SCALE_NONE
         || tessera_refuse (error, _ ("Give the true length, which must be above 0."));
}

typedef struct
{
  TesseraHandle   image;
  const Settings *settings;
  GtkWidget      *note, *length, *pixels;
} Dialog;

/* The number that a field will store when it is left.  OK must be ready before that. */
static gdouble
read_field (GtkWidget *field)
{
  gdouble unit = pow (10, gtk_spin_button_get_digits (GTK_SPIN_BUTTON (field)));

  return round (g_strtod (gtk_entry_get_text (GTK_ENTRY (field)), NULL) * unit) / unit;
}

static gboolean
describe (const Dialog *self, GString *text, GError **error)
{
  g_autofree gchar *side = NULL;
  TesseraScale      scale;
  gdouble           pixels, other;
  gboolean          on_path;
  Settings          typed = *self->settings;

  typed.length = read_field (self->length);
  typed.pixels = read_field (self->pixels);
  if (! measure (self->image, &typed, &pixels, &on_path, error))
    return FALSE;
  if (typed.pixels == 0)
    g_string_append_printf (text,
                            on_path ? _ ("The path is %.2f pixels long.\n")
                                    : _ ("The selection gives %.2f pixels.\n"),
                            pixels);
  other = on_path ? measure_selection (self->image, ALONG_AUTO) : measure_path (self->image);
  if (typed.pixels == 0 && other > 0)
    g_string_append_printf (text,
                            on_path ? _ ("The selection, which gives %.2f pixels, is not used.\n")
                                    : _ ("The path, which is %.2f pixels long, is not used.\n"),
                            other);
  if (! find_scale (&typed, pixels, &scale, error))
    return FALSE;
  side = tessera_scale_show (&scale);
  g_string_append_printf (text, _ ("A pixel will be %s."), side);
  return TRUE;
}

static void
update_note (gpointer data)
{
  const Dialog       *self   = data;
  TesseraScale        now    = tessera_image_get_scale (self->image, TESSERA_NONE);
  g_autofree gchar   *before = tessera_scale_explain (&now);
  g_autoptr (GString) text   = g_string_append_c (g_string_new (before), '\n');
  g_autoptr (GError)  error  = NULL;

  if (! self->settings->remove && ! describe (self, text, &error))
    g_string_append (text, error->message);
  gtk_label_set_text (GTK_LABEL (self->note), text->str);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (gtk_widget_get_toplevel (self->note)),
                                     GTK_RESPONSE_OK, ! error);
}

/* The user may have been away to draw the path. */
static void
on_focus (GtkWindow *window, GParamSpec *property, Dialog *self)
{
  if (gtk_window_is_active (window))
    update_note (self);
}

static gboolean
on_key (Dialog *self)
{
  update_note (self);
  return FALSE;
}

static void
on_mapped (GtkWidget *note, Dialog *self)
{
  g_signal_connect (gtk_widget_get_toplevel (note), "notify::is-active", G_CALLBACK (on_focus),
                    self);
  g_signal_connect_swapped (self->length, "key-release-event", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (self->pixels, "key-release-event", G_CALLBACK (on_key), self);
  gtk_widget_grab_focus (self->length);
}

static GtkWidget *
build_note (TesseraForm *form, gpointer data)
{
  Dialog *self = data;

  self->note   = tessera_note_new (NOTE_WIDTH);
  self->length = tessera_form_find (form, "length")->field;
  self->pixels = tessera_form_find (form, "pixels")->field;
  g_signal_connect (self->note, "map", G_CALLBACK (on_mapped), self);
  tessera_form_watch (form, update_note, self);
  return self->note;
}

static gboolean
run (TesseraCall *call, GError **error)
{
  const Settings *given  = call->settings;
  TesseraHandle   image  = call->image;
  TesseraScale    scale  = { TESSERA_SCALE_NONE };
  gdouble         pixels = 0;
  gboolean        on_path;

  /* The last image's choice could make an old path win over a new selection. */
  if (call->mode == GIMP_RUN_INTERACTIVE)
    tessera_settings_set (call->settings, "along", alongs[ALONG_AUTO].name, NULL);
  if (call->mode == GIMP_RUN_INTERACTIVE
      && ! tessera_plain_dialog_run (call, _ ("Set Scale"), build_note, &(Dialog){ image, given }))
    return tessera_fail_cancelled (error);
  if (! given->remove
      && ! (measure (image, given, &pixels, &on_path, error)
            && find_scale (given, pixels, &scale, error)))
    return FALSE;

  gimp_image_undo_group_start (image);
  if (given->remove)
    tessera_image_remove_stored_scale (image);
  else
    tessera_image_store_scale (image, &scale);
  gimp_image_undo_group_end (image);
  gimp_displays_flush ();
  call->results.returns              = tessera_returns_new (&tessera_set_scale_procedure.returns);
  *(Returns *) call->results.returns = (Returns){ pixels, scale.x };
  return TRUE;
}

const TesseraProcedure tessera_set_scale_procedure
    = { "set-scale",
        N_ ("Set Sca_le..."),
        N_ ("Calibrate the image from a ruler or another known length in it"),
        run,
        { params, sizeof (Settings) },
        { returns, sizeof (Returns) },
        TRUE,
        TESSERA_GROUP_MEASURE };
