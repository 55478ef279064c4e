#include "compute/opencl-client.h"

#include <string.h>

#include "base/memory.h"
#include "base/system.h"

#define SECONDS_TO_START 60
#define SECONDS_A_LAUNCH 0.5

static const gchar *server = "tessera";

void
tessera_opencl_set_server (const gchar *program)
{
  server = program ? g_intern_string (program) : server;
}

TesseraOpenCL *
tessera_opencl_new (void)
{
  return g_atomic_rc_box_dup (sizeof (TesseraOpenCL), &(TesseraOpenCL){ .memory = -1 });
}

static void
clear (gpointer data)
{
  TesseraOpenCL *self = data;

  g_clear_pointer (&self->child, tessera_child_free);
  if (self->memory >= 0)
    tessera_shared_memory_free (self->memory);
}

void
tessera_opencl_unref (TesseraOpenCL *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
tessera_opencl_start (TesseraOpenCL *self, GError **error)
{
  g_auto (GStrv)       environment = g_get_environ ();
  g_autofree gchar    *program     = g_find_program_in_path (server);
  g_autoptr (GVariant) version     = NULL;

  tessera_lend_libraries (&environment);
  self->memory = tessera_shared_memory_new ();
  if (program && self->memory >= 0)
    g_atomic_pointer_set (
        &self->child, tessera_child_start ((const gchar *[]){ program, TESSERA_SERVE_OPENCL, NULL },
                                           environment, NULL, self->memory, NULL));
  if (self->child)
    {
      self->child->link.patience = SECONDS_TO_START;
      version                    = tessera_link_receive (&self->child->link, "s");
    }
  return (version && strcmp (g_variant_get_string (version, NULL), TESSERA_VERSION) == 0)
         || tessera_fail_with (
             error, TESSERA_ERROR_DEVICE,
             _ ("OpenCL needs the program '%s' of Tessera %s, which could not be started."), server,
             TESSERA_VERSION);
}

void
tessera_opencl_lower_priority (TesseraOpenCL *self)
{
  if (g_atomic_pointer_get (&self->child))
    tessera_child_lower_priority (self->child);
}

gchar *
tessera_opencl_call (TesseraOpenCL *self, TesseraCall *call, gconstpointer bytes, gdouble seconds)
{
  TesseraLink           *link  = &self->child->link;
  const gchar           *given = g_getenv ("TESSERA_DRIVER_TIMEOUT");
  gdouble                limit = given ? g_ascii_strtod (given, NULL) : 0;
  gboolean               waits = call->kind < TESSERA_CALL_UPLOAD;
  g_autoptr (GByteArray) message
      = g_byte_array_append (g_byte_array_new (), (guint8 *) call, sizeof *call);
  g_autofree gchar *answer = NULL;

  g_byte_array_append (message, bytes, call->size);
  link->patience   = limit > 0 ? limit : seconds + SECONDS_A_LAUNCH * self->unanswered;
  self->unanswered = call->kind == TESSERA_CALL_BUILD || call->kind == TESSERA_CALL_ALLOCATE
                         ? self->unanswered
                     : waits ? 0
                             : self->unanswered + 1;
  call->size       = 0;
  if (! self->is_lost && tessera_link_write (link, message->data, message->len)
      && (! waits || tessera_link_read (link, call, sizeof *call))
      && tessera_link_read (link, answer = g_malloc0 (call->size + 1), call->size))
    return g_steal_pointer (&answer);
  self->is_lost = TRUE;
  tessera_child_kill (self->child);
  return NULL;
}
