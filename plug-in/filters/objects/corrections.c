/* Has the editor make the corrections, and brings the rows and the labels up to date with them. */
#include <math.h>

#include "filters/objects/editor.h"
#include "filters/objects/objects.h"
#include "ops/label-writer.h"

typedef struct
{
  Run     run;
  guint32 label;
} LabeledRun;

static void
append_thing (GArray *runs, const TesseraThing *thing, guint32 label)
{
  for (guint i = 0; i < thing->runs->len; i++)
    g_array_append_vals (runs, (&(LabeledRun){ g_array_index (thing->runs, Run, i), label }), 1);
}

/* Labels of the `more` runs, and of those pieces that `by_piece` gives one.  That may be NULL. */
static TesseraLabels
merge_runs (const TesseraLabels *pieces, const guint32 *by_piece, GArray *more, guint32 highest)
{
  TesseraLabelWriter writer = tessera_label_writer_new (&pieces->area);
  guint              next   = 0;

  g_array_sort (more, tessera_compare_runs);
  for (gint y = 0; y < pieces->area.height; y++)
    {
      tessera_label_writer_begin_row (&writer);
      for (guint32 i = pieces->firsts[y], end = by_piece ? pieces->firsts[y + 1] : i;;)
        {
          const LabeledRun *own
              = next < more->len && g_array_index (more, LabeledRun, next).run.y == y
                    ? &g_array_index (more, LabeledRun, next)
                    : NULL;

          if (i < end && (! own || pieces->runs[i].left < own->run.left))
            {
              tessera_label_writer_add (&writer, pieces->runs[i].left, pieces->runs[i].right,
                                        by_piece[pieces->labels[i]]);
              i++;
            }
          else if (own)
            {
              tessera_label_writer_add (&writer, own->run.left, own->run.right, own->label);
              next++;
            }
          else
            break;
        }
    }
  return tessera_label_writer_finish (&writer, highest);
}

/* The ends of a cut may lie beside the picture, since a drag may start there. */
static gboolean
check_places (const TesseraEdit *edit, const TesseraRect *bounds, GError **error)
{
  gdouble margin         = edit->kind == TESSERA_EDIT_CUT ? MAX (bounds->width, bounds->height) : 0;
  g_autofree gchar *text = tessera_edit_to_text (edit);

  return (fmin (fmin (edit->from.x, edit->to.x), fmin (edit->from.y, edit->to.y)) >= -margin
          && fmax (edit->from.x, edit->to.x) < bounds->width + margin
          && fmax (edit->from.y, edit->to.y) < bounds->height + margin)
         || tessera_fail (
             error, _ ("The correction '%s' lies outside the picture, which has %dx%d pixels."),
             text, bounds->width, bounds->height);
}

static gboolean
apply_all (TesseraEditor *editor, TesseraJob *job, GError **error)
{
  const GArray *edits = ((const TesseraObjectPlan *) job->plan.data)->edits;
  TesseraPoint  first = { 0 };
  GArray       *idle  = job->results.idle_edits;

  for (guint i = 0; i < edits->len; i++)
    {
      const TesseraEdit *edit = &g_array_index (edits, TesseraEdit, i);

      if (! check_places (edit, &job->source.pixels->bounds, error)
          || ! tessera_source_check (&job->source, 0, error))
        return FALSE;
      if (! tessera_editor_apply (editor, *edit) && g_array_append_val (idle, i)->len == 1)
        first = edit->from;
    }
  if (idle->len > 0)
    tessera_notices_add (
        &job->notices, DOUBT,
        N_ ("Corrections that change nothing: %u. The first of them is at %d, %d."), idle->len,
        (gint) floor (first.x), (gint) floor (first.y));
  if (editor->discs > 0)
    tessera_notices_add (
        &job->notices, DOUBT,
        N_ ("Added objects whose outline could not be found: %u. Each is measured as a disc of the typical size."),
        editor->discs);
  return TRUE;
}

/* Adds a row to `edited` for each of the things, in their order.  No limit applies to them. */
static gboolean
measure_things (TesseraObjects        *edited,
                const GPtrArray       *things,
                const TesseraCounting *counting,
                GError               **error)
{
  g_autoptr (GArray)     runs  = g_array_new (FALSE, FALSE, sizeof (LabeledRun));
  TesseraSegmentation    found = *counting->found;
  g_auto (TesseraLabels) own   = { 0 };

  for (guint i = 0; i < things->len; i++)
    append_thing (runs, things->pdata[i], i + 1);
  own                = merge_runs (&found.pieces, NULL, runs, things->len);
  found.pieces       = own;
  found.may_be_apart = TRUE;
  found.is_in_dish   = FALSE;
  found.values       = NULL;
  return tessera_objects_apply_limits (edited,
                                       &(TesseraCounting){ counting->job, &found, counting->ruler },
                                       &(TesseraLimits){ 0 }, error)
         && tessera_objects_take_means (edited, counting, TRUE, error);
}

/* Puts the edited rows among the untouched ones, in the order of their numbers.  Returns the new
 * row of each number, from 1.
 */
static guint32 *
merge_rows (TesseraObjects      *self,
            const TesseraEditor *editor,
            const GPtrArray     *things,
            const TesseraRows   *edited)
{
  g_autoptr (GArray)               before = self->rows->rows;
  g_autofree const TesseraObject **by_number
      = g_new0 (const TesseraObject *, editor->last_number + 1);
  guint32 *places = g_new0 (guint32, editor->last_number + 1);

  for (guint32 i = 0; i < before->len; i++)
    if (! tessera_editor_has_changed (editor, tessera_object_at (self->rows, i)->piece))
      by_number[i + 1] = tessera_object_at (self->rows, i);
  for (guint i = 0; i < things->len; i++)
    {
      const TesseraThing *thing  = things->pdata[i];
      TesseraObject      *object = tessera_object_at (edited, i);

      object->number = thing->number;
      object->edited = "true";
      object->label  = tessera_segmentation_get_value (editor->counting->found, thing->piece);
      by_number[thing->number] = object;
    }
  self->rows->rows
      = g_array_sized_new (FALSE, FALSE, self->rows->table->row_size, editor->last_number);
  for (guint32 number = 1; number <= editor->last_number; number++)
    if (by_number[number])
      {
        tessera_rows_add (self->rows, by_number[number]);
        places[number] = self->rows->rows->len;
      }
  return places;
}

/* Returns the claims, as tessera_objects_look_around () takes them. */
static guint32 *
merge_labels (TesseraObjects *self, const TesseraEditor *editor, const guint32 *places)
{
  const TesseraLabels *pieces = &editor->counting->found->pieces;
  guint32              n = self->rows->rows->len, holds_ground = n + 1, too_small = n + 2, *claims;
  g_autofree guint32  *by_piece = g_new0 (guint32, pieces->pieces + 1);
  g_autoptr (GArray)   runs     = g_array_new (FALSE, FALSE, sizeof (LabeledRun));

  for (guint32 i = 1; i <= pieces->pieces; i++)
    if (! tessera_editor_has_changed (editor, i))
      by_piece[i] = editor->numbers[i]                     ? places[editor->numbers[i]]
                    : tessera_piece_is_too_small (self, i) ? too_small
                                                           : holds_ground;
  for (guint i = 0; i < editor->changed->len; i++)
    {
      const TesseraThing *thing = editor->changed->pdata[i];

      append_thing (runs, thing, thing->is_object ? places[thing->number] : holds_ground);
    }
  tessera_labels_clear (&self->labels);
  self->labels = merge_runs (pieces, by_piece, runs, n);
  claims       = g_new0 (guint32, self->labels.end);
  for (guint32 i = 1, *labels = self->labels.labels; i < self->labels.end; i++)
    {
      claims[i] = labels[i] == too_small ? 0 : labels[i];
      labels[i] = labels[i] > n ? 0 : labels[i];
    }
  return claims;
}

static void
revise_verdicts (const TesseraObjects *self, const TesseraEditor *editor)
{
  for (guint i = 0; i < editor->changed->len; i++)
    {
      const TesseraThing *thing = editor->changed->pdata[i];

      if (thing->piece)
        tessera_verdict_on (self, thing->piece)->reason = TESSERA_ACCEPTED;
      if (! thing->is_object && thing->runs->len > 0)
        g_array_append_vals (self->verdicts,
                             (&(TesseraVerdict){ tessera_thing_count_pixels (thing), thing->region,
                                                 TESSERA_REMOVED }),
                             1);
    }
}

/* A correction changes the background, its neighbours' room to grow, and a part's threshold. */
static gboolean
measure_surroundings (TesseraObjects        *self,
                      const TesseraCounting *counting,
                      guint32               *claims,
                      GError               **error)
{
  TesseraJob            *job      = counting->job;
  g_auto (TesseraLabels) examined = { 0 };

  tessera_labels_clear (&self->grown);
  tessera_labels_clear (&self->part);
  self->part_level = NAN;
  if (tessera_objects_look_around_them (job))
    examined = tessera_labels_unite (&counting->found->examined, &self->labels);
  return (! examined.end || tessera_objects_look_around (self, job, claims, &examined, error))
         && tessera_objects_find_part (self, job, error);
}

gboolean
tessera_objects_correct (TesseraObjects *self, const TesseraCounting *counting, GError **error)
{
  g_auto (TesseraEditor)  editor = tessera_editor_new (self, counting);
  g_autoptr (GPtrArray)   things = g_ptr_array_new ();
  g_autoptr (TesseraRows) rows   = tessera_rows_new (self->rows->table, counting->job);
  g_auto (TesseraObjects) edited = { rows };
  g_autofree guint32     *places = NULL, *claims = NULL;

  if (! apply_all (&editor, counting->job, error))
    return FALSE;
  for (guint i = 0; i < editor.changed->len; i++)
    if (((const TesseraThing *) editor.changed->pdata[i])->is_object)
      g_ptr_array_add (things, editor.changed->pdata[i]);
  if (! measure_things (&edited, things, counting, error))
    return FALSE;
  places = merge_rows (self, &editor, things, rows);
  claims = merge_labels (self, &editor, places);
  revise_verdicts (self, &editor);
  if (! measure_surroundings (self, counting, claims, error))
    return FALSE;
  tessera_objects_mark_positives (self, counting->job->plan.data);
  return TRUE;
}
