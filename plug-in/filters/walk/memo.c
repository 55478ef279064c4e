/* Keeps a preview's strokes, so that a change of their colours does not repeat the walk. */
#include "filters/walk/strokes.h"

#include <string.h>

#define ONLY_FOR_PAINTING "ink", "paper", "transparent", "gradient", "backdrop"
#define N_KEPT 4

typedef struct
{
  gpointer           bytes[N_KEPT];
  TesseraWalkReturns returns;
  guint64            most_ink;
} Kept;

static void
free_kept (gpointer data)
{
  Kept *self = data;

  for (gint i = 0; i < N_KEPT; i++)
    g_free (self->bytes[i]);
  g_free (self);
}

/* Only the built-in path's planes lie in the host's memory.  A GPU walks again about as quickly as
 * it could fetch them.
 */
static gchar *
make_key (const TesseraJob *job)
{
  return job->preview.memo && job->source.device->kind == TESSERA_DEVICE_BUILTIN
                 && ! job->source.device->error
             ? tessera_memo_make_key (job->settings, &job->source.area,
                                      TESSERA_LIST (ONLY_FOR_PAINTING))
             : NULL;
}

/* It is NULL if the style has no use for it. */
static const TesseraBuffer *
get_buffer (const TesseraShader *shader, gint index)
{
  const TesseraBuffer *all[N_KEPT]
      = { shader->strokes->ink, shader->strokes->top, shader->strokes->under, shader->carried };

  return all[index];
}

gboolean
tessera_shader_recall (TesseraShader *self, TesseraJob *job)
{
  g_autofree gchar *key = make_key (job);
  const Kept       *kept;

  if (! key || g_strcmp0 (key, job->preview.memo->key) != 0)
    return FALSE;
  kept = job->preview.memo->data;
  for (gint i = 0; i < N_KEPT; i++)
    if (get_buffer (self, i))
      memcpy (get_buffer (self, i)->host, kept->bytes[i], get_buffer (self, i)->size);
  self->most_ink                               = kept->most_ink;
  *(TesseraWalkReturns *) job->results.returns = kept->returns;
  return TRUE;
}

void
tessera_shader_remember (const TesseraShader *self, const TesseraJob *job)
{
  gchar *key = make_key (job);
  Kept  *kept;

  if (! key)
    return;
  tessera_memo_clear (job->preview.memo);
  kept  = g_new (Kept, 1);
  *kept = (Kept){ .returns = *(const TesseraWalkReturns *) job->results.returns, self->most_ink };
  for (gint i = 0; i < N_KEPT; i++)
    if (get_buffer (self, i))
      kept->bytes[i] = g_memdup2 (get_buffer (self, i)->host, get_buffer (self, i)->size);
  *job->preview.memo = (TesseraMemo){ key, kept, free_kept };
}
