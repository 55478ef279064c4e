/* GLib's own way to start a child needs a helper program, and cannot put the child in a job. */
#include "base/child.h"

#include <string.h>

#include "base/windows/connection.h"

/* The job holds the child and all that it starts.  They end when its handle is closed, which
 * Windows also does for a parent that is killed.
 */
typedef struct TesseraProcess
{
  TesseraChild child;
  HANDLE       handle, job;
} Process;

static HANDLE
job_new (void)
{
  /* Without the second, a crash would open a window and wait for someone to close it. */
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits
      = { .BasicLimitInformation.LimitFlags
          = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION };
  HANDLE job = CreateJobObjectW (NULL, NULL);

  SetInformationJobObject (job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

/* GIMP counts its words by one rule and splits them by another, and those differ on a doubled
 * quote. */
static wchar_t *
make_command_line (const gchar *const *words)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (; *words; words++)
    tessera_append_quoted (line->len ? g_string_append_c (line, ' ') : line, *words, '\\');
  return TESSERA_TO_WIDE (line->str);
}

/* Each entry ends with a zero, and so does the list. */
static GArray *
make_environment (GStrv given, const gchar *link, gint64 memory)
{
  g_autofree gchar *number = g_strdup_printf ("%" G_GINT64_FORMAT, memory);
  g_auto (GStrv) entries = g_environ_setenv (g_strdupv (given), TESSERA_LINK_VARIABLE, link, TRUE);
  GArray        *block   = g_array_new (TRUE, FALSE, sizeof (wchar_t));

  entries = g_environ_setenv (entries, TESSERA_MEMORY_VARIABLE, number, TRUE);
  for (GStrv entry = entries; *entry; entry++)
    {
      g_autofree wchar_t *wide = TESSERA_TO_WIDE (*entry);

      if (wide)
        g_array_append_vals (block, wide, wcslen (wide) + 1);
    }
  return block;
}

/* A handle that a child can inherit.  A program without a console has no standard error. */
static HANDLE
open_output (const gchar *log)
{
  g_autofree wchar_t *path = TESSERA_TO_WIDE (log ? log : "NUL");
  HANDLE              copy;

  if (! log
      && DuplicateHandle (GetCurrentProcess (), GetStdHandle (STD_ERROR_HANDLE),
                          GetCurrentProcess (), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS))
    return copy;
  return CreateFileW (path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                      &(SECURITY_ATTRIBUTES){ sizeof (SECURITY_ATTRIBUTES), NULL, TRUE },
                      OPEN_ALWAYS, 0, NULL);
}

/* The child inherits `output` alone.  With GIMP's pipes it would keep GIMP waiting for a plug-in
 * that has ended.
 */
static LPPROC_THREAD_ATTRIBUTE_LIST
inherit_only (HANDLE *output)
{
  SIZE_T                       size = 0;
  LPPROC_THREAD_ATTRIBUTE_LIST list;

  InitializeProcThreadAttributeList (NULL, 1, 0, &size);
  list = g_malloc (size);
  InitializeProcThreadAttributeList (list, 1, 0, &size);
  UpdateProcThreadAttribute (list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, output, sizeof *output,
                             NULL, NULL);
  return list;
}

/* In a process group of its own, the child does not get Ctrl+C.  Returns Windows's error, or 0. */
static DWORD
create_process (Process            *self,
                const gchar *const *words,
                const GArray       *environment,
                const gchar        *log)
{
  g_autofree wchar_t *program = TESSERA_TO_WIDE (words[0]), *line = make_command_line (words);
  g_auto (TesseraOpenHandle) output = open_output (log);
  STARTUPINFOEXW start = { { sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output,
                             .hStdError = output },
                           inherit_only (&output) };
  DWORD          flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT
                | EXTENDED_STARTUPINFO_PRESENT | (GetConsoleCP () ? 0 : CREATE_NO_WINDOW);
  PROCESS_INFORMATION made;
  DWORD               problem = 0;

  if (CreateProcessW (program, line, NULL, NULL, TRUE, flags, environment->data, NULL,
                      &start.StartupInfo, &made))
    {
      self->handle = self->child.link.connection->child = made.hProcess;
      AssignProcessToJobObject (self->job, made.hProcess);
      ResumeThread (made.hThread);
      CloseHandle (made.hThread);
    }
  else
    problem = GetLastError ();
  DeleteProcThreadAttributeList (start.lpAttributeList);
  g_free (start.lpAttributeList);
  return problem;
}

TesseraChild *
tessera_child_start (const gchar *const *words,
                     GStrv               environment,
                     const gchar        *log,
                     gint64              memory,
                     GError            **error)
{
  Process           *self = g_new (Process, 1);
  g_autofree gchar  *name = NULL, *reason = NULL;
  g_autoptr (GArray) block = NULL;
  DWORD              problem;

  *self   = (Process){ { { tessera_connection_new (&name) }, self } };
  problem = GetLastError ();
  if (self->child.link.connection)
    {
      self->job = job_new ();
      block     = make_environment (environment, name, memory);
      problem   = create_process (self, words, block, log);
    }
  if (self->handle)
    return &self->child;
  reason = g_win32_error_message ((gint) problem);
  tessera_fail (error, _ ("%s cannot be started: %s."), words[0], reason);
  tessera_child_free (&self->child);
  return NULL;
}

void
tessera_child_free (TesseraChild *self)
{
  tessera_link_clear (&self->link);
  tessera_close_handle (&self->process->job);
  tessera_close_handle (&self->process->handle);
  g_free (self->process);
}

gint
tessera_child_wait (TesseraChild *self)
{
  tessera_close_handle (&self->link.connection->pipe);
  WaitForSingleObject (self->process->handle, INFINITE);
  return 0;
}

void
tessera_child_kill (const TesseraChild *self)
{
  TerminateJobObject (self->process->job, 1);
}

/* The processes that it starts from now on inherit this class. */
void
tessera_child_lower_priority (const TesseraChild *self)
{
  SetPriorityClass (self->process->handle, BELOW_NORMAL_PRIORITY_CLASS);
}
