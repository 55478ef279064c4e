#include "base/terminal.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/windows/api.h"

static gint interrupted;
static UINT old_code_page;

/* The C runtime's own splitting of the command line, which its headers do not declare.  GLib's uses
 * older rules for a doubled quote.
 */
int __wgetmainargs (int *argc, wchar_t ***argv, wchar_t ***environment, int expands, int *mode);

static void
restore_console (void)
{
  SetConsoleOutputCP (old_code_page);
}

GStrv
tessera_terminal_open (char **argv)
{
  GPtrArray *words = g_ptr_array_new ();
  wchar_t  **wide, **environment;
  int        n = 0;

  _setmode (_fileno (stdin), _O_BINARY);
  _setmode (_fileno (stdout), _O_BINARY);
  _setmode (_fileno (stderr), _O_BINARY);
  old_code_page = GetConsoleOutputCP ();
  if (old_code_page != CP_UTF8 && SetConsoleOutputCP (CP_UTF8))
    (void) atexit (restore_console);

  __wgetmainargs (&n, &wide, &environment, FALSE, &(int){ 0 });
  for (gint i = 0; i < n; i++)
    if (i != 1 || wcscmp (wide[i], L"--%") != 0)
      {
        gchar *word = TESSERA_FROM_WIDE (wide[i]);

        g_ptr_array_add (words, word ? word : g_utf8_make_valid (argv[i], -1));
      }
  g_ptr_array_add (words, NULL);
  return (GStrv) g_ptr_array_free (words, FALSE);
}

/* Returning FALSE lets Windows end the process. */
static BOOL WINAPI
on_event (DWORD event)
{
  if ((event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)
      && g_atomic_int_compare_and_exchange (&interrupted, FALSE, TRUE))
    return TRUE;
  restore_console ();
  return FALSE;
}

void
tessera_catch_interruptions (void)
{
  SetConsoleCtrlHandler (on_event, TRUE);
}

gboolean
tessera_is_interrupted (void)
{
  return g_atomic_int_get (&interrupted);
}

/* The child's job ends with this process. */
void
tessera_kill_on_second_interruption (const TesseraChild *child)
{
}

void
tessera_die_if_interrupted (void)
{
  if (tessera_is_interrupted ())
    exit ((int) STATUS_CONTROL_C_EXIT);
}

gboolean
tessera_stderr_is_terminal (void)
{
  HANDLE console = GetStdHandle (STD_ERROR_HANDLE);
  DWORD  mode;

  return GetConsoleMode (console, &mode)
         && SetConsoleMode (console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}
