/* Count Objects: the tools above the preview, and the one that turns clicks and drags into
 * corrections. */
#include <gdk/gdkkeysyms.h>
#include <math.h>

#include "filters/objects/objects.h"
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/widgets.h"
#include "job/edits.h"

/* In pixels of the screen: how far a click may miss a small object. */
#define REACH 2
#define FONT_SIZE 13

enum
{
  TOOL_CORRECT,
  TOOL_PICK,
  TOOL_MOVE,
  N_TOOLS
};

typedef struct
{
  TesseraDialog *dialog;
  TesseraTool    tools[N_TOOLS];
  GtkWidget     *buttons[N_TOOLS], *undo, *clear;
  guint          settled; /* how many of the corrections a preview has already shown */
  gchar         *cleared; /* what Clear has taken, until Undo brings it back; or NULL */
  TesseraEdit    drag;    /* what the drag that is going on would do */
  gboolean       is_dragging;
} Corrector;

static const struct
{
  const gchar *label, *hint;
} tools[] = {
  [TOOL_CORRECT]
  = { N_ ("Correct"),
      N_ ("Click to add an object, and right-click to remove one. Drag across an object to cut it, or from one to another to join them. Orange objects are not counted.") },
  [TOOL_PICK]
  = { N_ ("Pick Color"),
      N_ ("Click or drag on the objects to sample their color or level. Hold Shift to add to the sample.") },
  [TOOL_MOVE]
  = { N_ ("Move"),
      N_ ("Drag to move the picture. With any other tool, drag with the middle button or hold Ctrl.") },
};

static const TesseraLabels *
get_things (const Corrector *self)
{
  return &self->dialog->job->results.sketch.things;
}

static guint32
get_label (const Corrector *self, TesseraPoint place)
{
  return tessera_labels_get (get_things (self), (gint) floor (place.x), (gint) floor (place.y));
}

/* Moves a place to the nearest pixel of an object within reach, or else to its own pixel.
 * Returns the object's label, or 0.
 */
static guint32
snap (const Corrector *self, TesseraPoint *place)
{
  gdouble      step = 1 / self->dialog->preview.canvas.zoom, nearest = INFINITY;
  TesseraPoint found = *place;

  for (gint down = -REACH; down <= REACH; down++)
    for (gint across = -REACH; across <= REACH; across++)
      {
        TesseraPoint near = { place->x + across * step, place->y + down * step };

        if (get_label (self, near) && hypot (across, down) < nearest)
          nearest = hypot (across, down), found = near;
      }
  *place = (TesseraPoint){ floor (found.x), floor (found.y) };
  return get_label (self, *place);
}

static GArray *
get_edits (const Corrector *self)
{
  GArray *edits
      = tessera_edits_parse (tessera_settings_get_edits (self->dialog->form->settings), NULL);

  return edits ? edits : g_array_new (FALSE, FALSE, sizeof (TesseraEdit));
}

static void
set_edits (Corrector *self, const GArray *edits)
{
  g_autofree gchar *text = tessera_edits_to_text (edits);

  self->settled = MIN (self->settled, edits->len);
  tessera_form_set (self->dialog->form, TESSERA_EDITS, text);
}

static void
show_hint (const Corrector *self)
{
  for (gint i = 0; i < N_TOOLS; i++)
    if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->buttons[i])))
      tessera_dialog_set_hint (self->dialog, _ (tools[i].hint));
}

static void
add_edit (Corrector *self, TesseraEdit edit)
{
  g_autoptr (GArray) edits = get_edits (self);

  show_hint (self);
  set_edits (self, g_array_append_val (edits, edit));
}

static gboolean
crosses_third (const Corrector *self, TesseraPoint from, TesseraPoint to)
{
  gint steps = (gint) ceil (tessera_points_distance (from, to));

  for (gint i = 1; i < steps; i++)
    {
      guint32 label = get_label (self, (TesseraPoint){ from.x + (to.x - from.x) * i / steps,
                                                       from.y + (to.y - from.y) * i / steps });

      if (label && label != get_label (self, from) && label != get_label (self, to))
        return TRUE;
    }
  return FALSE;
}

/* A cut may end a picture's side beyond its edge, and a tenth of a pixel is exact enough. */
static TesseraPoint
tidy_end (const Corrector *self, TesseraPoint end)
{
  const TesseraRect *area = &get_things (self)->area;
  gdouble            side = MAX (area->width, area->height) - 1;

  return (TesseraPoint){
    round (10 * CLAMP (end.x, area->x - side, area->x + area->width + side)) / 10,
    round (10 * CLAMP (end.y, area->y - side, area->y + area->height + side)) / 10
  };
}

/* In a crowd, a cut often starts and ends in the neighbours of what it crosses. */
static TesseraEdit
read_drag (const Corrector *self, const TesseraStroke *stroke)
{
  guint32 first = get_label (self, stroke->start), last = get_label (self, stroke->now);

  if (first && last && first != last && ! crosses_third (self, stroke->start, stroke->now))
    return (TesseraEdit){ TESSERA_EDIT_JOIN,
                          { floor (stroke->start.x), floor (stroke->start.y) },
                          { floor (stroke->now.x), floor (stroke->now.y) } };
  return (TesseraEdit){ TESSERA_EDIT_CUT, tidy_end (self, stroke->start),
                        tidy_end (self, stroke->now) };
}

static void
draw_drag (cairo_t *cr, gpointer data)
{
  const Corrector *self = data;
  cairo_matrix_t   view = tessera_canvas_get_matrix (&self->dialog->preview.canvas);
  TesseraPoint     from = self->drag.from, to = self->drag.to;

  if (! self->is_dragging)
    return;
  cairo_matrix_transform_point (&view, &from.x, &from.y);
  cairo_matrix_transform_point (&view, &to.x, &to.y);
  cairo_set_font_size (cr, FONT_SIZE);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_move_to (cr, from.x, from.y);
  cairo_line_to (cr, to.x, to.y);
  cairo_move_to (cr, to.x + FONT_SIZE, to.y - FONT_SIZE / 2.0);
  cairo_text_path (cr, self->drag.kind == TESSERA_EDIT_JOIN ? _ ("Join") : _ ("Cut"));
  tessera_stroke_with_rim (cr, &(TesseraColor){ { 1, 1, 1 } }, 1);
  cairo_fill (cr);
}

/* Corrections need the objects in sight. */
static gboolean
is_ready (const Corrector *self)
{
  return self->dialog->job && self->dialog->preview.canvas.shows_sketch;
}

/* The preview takes the keyboard, so that Delete reaches it. */
static void
on_pressed (const TesseraStroke *stroke, gpointer data)
{
  gtk_widget_grab_focus (((const Corrector *) data)->dialog->preview.canvas.widget);
}

static void
on_dragged (const TesseraStroke *stroke, gpointer data)
{
  Corrector *self = data;

  self->is_dragging = stroke->button == 1 && is_ready (self);
  if (self->is_dragging)
    self->drag = read_drag (self, stroke);
  gtk_widget_queue_draw (self->dialog->preview.canvas.widget);
}

static void
choose_row (TesseraDialog *dialog, guint row)
{
  dialog->holds_view = TRUE;
  tessera_panes_show_tables (&dialog->panes);
  tessera_list_choose (dialog->figures.lists->pdata[0], row);
  dialog->holds_view = FALSE;
}

static void
on_released (const TesseraStroke *stroke, gpointer data)
{
  Corrector   *self  = data;
  TesseraPoint place = stroke->start;
  guint32      label = is_ready (self) ? snap (self, &place) : 0;

  if (self->is_dragging)
    add_edit (self, self->drag);
  self->is_dragging = FALSE;
  gtk_widget_queue_draw (self->dialog->preview.canvas.widget);
  if (stroke->is_drag || ! is_ready (self)
      || ! tessera_rect_intersect (&get_things (self)->area,
                                   &(TesseraRect){ (gint) place.x, (gint) place.y, 1, 1 })
               .width)
    return;
  if (stroke->button == 1 && label)
    choose_row (self->dialog, label - 1);
  else if (stroke->button == 1 || (stroke->button == 3 && label))
    add_edit (self, (TesseraEdit){ label ? TESSERA_EDIT_REMOVE : TESSERA_EDIT_ADD, place, place });
}

static gboolean
on_key (GtkWidget *widget, GdkEventKey *event, Corrector *self)
{
  gint                 row = tessera_list_get_chosen (self->dialog->figures.lists->pdata[0]);
  const TesseraLabels *things;

  if ((event->keyval != GDK_KEY_Delete && event->keyval != GDK_KEY_BackSpace) || row < 0
      || ! self->dialog->is_current)
    return FALSE;
  things = get_things (self);
  for (guint32 i = 1; i < things->end; i++)
    if (things->labels[i] == (guint32) row + 1)
      {
        TesseraPoint place
            = { things->area.x + things->runs[i].left, things->area.y + things->runs[i].y };

        add_edit (self, (TesseraEdit){ TESSERA_EDIT_REMOVE, place, place });
        break;
      }
  return TRUE;
}

static void
undo (Corrector *self)
{
  g_autoptr (GArray) edits   = get_edits (self);
  g_autofree gchar  *cleared = edits->len ? NULL : g_steal_pointer (&self->cleared);

  self->settled = cleared ? G_MAXUINT : self->settled;
  if (cleared)
    tessera_form_set (self->dialog->form, TESSERA_EDITS, cleared);
  else if (edits->len > 0)
    set_edits (self, g_array_set_size (edits, edits->len - 1));
}

static void
clear (Corrector *self)
{
  g_free (self->cleared);
  self->cleared = g_strdup (tessera_settings_get_edits (self->dialog->form->settings));
  self->settled = 0;
  tessera_form_set (self->dialog->form, TESSERA_EDITS, "");
}

static void
on_changed (gpointer data)
{
  const Corrector *self = data;
  gboolean         any  = tessera_settings_have_edits (self->dialog->form->settings);

  gtk_widget_set_sensitive (self->undo, any || self->cleared);
  gtk_widget_set_sensitive (self->clear, any);
}

/* A gesture that has done nothing is not kept.  An older correction is, even if new settings have
 * made it idle, since others may bring it back.
 */
static void
on_computed (gpointer data)
{
  Corrector         *self   = data;
  const GArray      *idle   = self->dialog->job->results.idle_edits;
  g_autoptr (GArray) edits  = get_edits (self);
  guint              before = edits->len;

  for (guint i = idle->len; i-- > 0 && g_array_index (idle, guint, i) >= self->settled;)
    g_array_remove_index (edits, g_array_index (idle, guint, i));
  self->settled = edits->len;
  if (edits->len == before)
    return;
  tessera_dialog_set_hint (
      self->dialog,
      _ ("That changed nothing. A cut must cross an object, and an object can be added only within the regions."));
  set_edits (self, edits);
}

static void
on_tool (GtkToggleButton *button, const Corrector *self)
{
  for (gint i = 0; i < N_TOOLS && gtk_toggle_button_get_active (button); i++)
    if (self->buttons[i] == GTK_WIDGET (button))
      tessera_pointer_set_tool (&self->dialog->preview.pointer, &self->tools[i]);
  show_hint (self);
}

/* A field that is being typed in has no use for Ctrl+Z, so the key serves the whole window. */
static void
add_undo_key (GtkWidget *button)
{
  g_autoptr (GObject) keys = (GObject *) gtk_accel_group_new ();

  gtk_window_add_accel_group (GTK_WINDOW (gtk_widget_get_toplevel (button)),
                              GTK_ACCEL_GROUP (keys));
  gtk_widget_add_accelerator (button, "clicked", GTK_ACCEL_GROUP (keys), GDK_KEY_z,
                              GDK_CONTROL_MASK, 0);
}

static void
build_buttons (Corrector *self)
{
  GtkWidget *group = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  for (gint i = 0; i < N_TOOLS; i++)
    {
      self->buttons[i] = gtk_radio_button_new_with_label_from_widget (
          i ? GTK_RADIO_BUTTON (self->buttons[0]) : NULL, _ (tools[i].label));
      g_object_set (self->buttons[i], "draw-indicator", FALSE, "tooltip-text", _ (tools[i].hint),
                    NULL);
      g_signal_connect (self->buttons[i], "toggled", G_CALLBACK (on_tool), self);
      gtk_box_pack_start (GTK_BOX (group), self->buttons[i], FALSE, FALSE, 0);
    }
  self->undo = tessera_button_new (_ ("Undo"), _ ("Take back the last correction (Ctrl+Z)"),
                                   G_CALLBACK (undo), self);
  self->clear
      = tessera_button_new (_ ("Clear"), _ ("Take back all corrections"), G_CALLBACK (clear), self);
  g_signal_connect (self->undo, "realize", G_CALLBACK (add_undo_key), NULL);
  gtk_box_pack_start (GTK_BOX (self->dialog->tool_bar),
                      tessera_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR, group, FALSE,
                                       self->undo, FALSE, self->clear, FALSE, NULL),
                      FALSE, FALSE, 0);
}

static void
free_corrector (gpointer self)
{
  g_free (((Corrector *) self)->cleared);
  g_free (self);
}

void
tessera_corrections_build (TesseraDialog *dialog)
{
  Corrector *self = g_new (Corrector, 1);

  *self = (Corrector){ dialog,
                       { { on_pressed, on_dragged, on_released, self },
                         tessera_picker_new (dialog, tessera_matching_picked) },
                       .settled = G_MAXUINT };
  build_buttons (self);
  on_tool (GTK_TOGGLE_BUTTON (self->buttons[TOOL_CORRECT]), self);
  dialog->preview.canvas.stroke = (TesseraPainter){ draw_drag, self };
  g_signal_connect (dialog->preview.canvas.widget, "key-press-event", G_CALLBACK (on_key), self);
  g_signal_connect (dialog->figures.lists->pdata[0], "key-press-event", G_CALLBACK (on_key), self);
  tessera_form_watch (dialog->form, on_changed, self);
  tessera_dialog_watch (dialog, on_computed, self, free_corrector);
}
