#include "base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/posix/connection.h"

#define BACKGROUND_NICENESS 10

/* macOS has no such flag.  GLib closes in a child all that it was not told to pass on. */
#ifndef SOCK_CLOEXEC
#define SOCK_CLOEXEC 0
#endif

/* The thread that waits for it may outlive its owner's use of it. */
typedef struct TesseraProcess
{
  TesseraChild child;
  GPid         pid;
  GThread     *waiter;
  gint         status, has_ended;
} Process;

static void
make_own_group (gpointer unused)
{
  setpgid (0, 0);
}

static void
release (Process *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) tessera_link_clear);
}

static void
end_link (const TesseraChild *self)
{
  g_socket_shutdown (TESSERA_SOCKET_OF (&self->link), TRUE, TRUE, NULL);
}

/* GSubprocess would do this with a handler for SIGCHLD, which a module must not install in GIMP. */
static gpointer
wait_for_end (gpointer data)
{
  Process *self = data;

  while (waitpid (self->pid, &self->status, 0) < 0 && errno == EINTR)
    continue;
  g_atomic_int_set (&self->has_ended, TRUE);
  /* Whatever the child has started may still hold its end of the link open. */
  end_link (&self->child);
  release (self);
  return NULL;
}

TesseraChild *
tessera_child_start (const gchar *const *words,
                     GStrv               environment,
                     const gchar        *log,
                     gint64              memory,
                     GError            **error)
{
  g_auto (GStrv) linked  = g_environ_setenv (g_strdupv (environment), TESSERA_LINK_VARIABLE,
                                             G_STRINGIFY (TESSERA_LINK_DESCRIPTOR), TRUE);
  Process       *self    = NULL;
  gint           ends[2] = { -1, -1 };
  gint           output  = log ? g_open (log, O_WRONLY | O_CREAT | O_CLOEXEC, 0600)
                               : fcntl (STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO);
  GPid           pid;

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    tessera_fail (error, _ ("%s cannot be started: %s."), words[0], g_strerror (errno));
  else if (g_spawn_async_with_pipes_and_fds (
               NULL, words, (const gchar *const *) linked, G_SPAWN_DO_NOT_REAP_CHILD,
               make_own_group, NULL, -1, output, output, (gint[]){ ends[1], (gint) memory },
               (gint[]){ TESSERA_LINK_DESCRIPTOR, TESSERA_MEMORY_DESCRIPTOR }, memory < 0 ? 1 : 2,
               &pid, NULL, NULL, NULL, error))
    {
      self  = g_atomic_rc_box_new (Process);
      *self = (Process){ { { (TesseraConnection *) g_socket_new_from_fd (ends[0], NULL) }, self },
                         pid };
      self->waiter = g_thread_new ("tessera-child", wait_for_end, g_atomic_rc_box_acquire (self));
    }
  if (! self)
    close (ends[0]);
  close (ends[1]);
  close (output);
  return self ? &self->child : NULL;
}

void
tessera_child_free (TesseraChild *self)
{
  end_link (self);
  g_clear_pointer (&self->process->waiter, g_thread_unref);
  release (self->process);
}

gint
tessera_child_wait (TesseraChild *self)
{
  end_link (self);
  g_clear_pointer (&self->process->waiter, g_thread_join);
  return WIFSIGNALED (self->process->status) ? WTERMSIG (self->process->status) : 0;
}

/* The id of a child that has ended may be another process's by now. */
void
tessera_child_kill (const TesseraChild *self)
{
  if (! g_atomic_int_get (&self->process->has_ended))
    kill (-self->process->pid, SIGKILL);
}

void
tessera_child_lower_priority (const TesseraChild *self)
{
  if (! g_atomic_int_get (&self->process->has_ended))
    setpriority (PRIO_PGRP, self->process->pid, BACKGROUND_NICENESS);
}
