/* Does to the command what Windows's users and programs do, for tests that run outside Windows.
 *
 *   helper hold FILE            has a file open as Excel does, until standard input ends
 *   helper hide FILE            gives it the attribute Hidden
 *   helper interrupt LINE       runs a command line, and presses Ctrl+C when input arrives
 *   helper quote WORD...        prints the line that Copy as command gives for these arguments
 *   helper runtime              prints whose C runtime is in use
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/shell.h"
#include "base/terminal.h"
#include "base/windows/api.h"

static int
hold (const wchar_t *path)
{
  g_auto (TesseraOpenHandle) file = CreateFileW (path, GENERIC_READ | GENERIC_WRITE,
                                                 FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);

  puts (file == INVALID_HANDLE_VALUE ? "failed" : "holding");
  (void) fflush (stdout);
  return getchar () != EOF;
}

static BOOL WINAPI
ignore (DWORD event)
{
  return TRUE;
}

/* Writes the four bytes of the exit code, of which Wine would pass on only a byte. */
static int
interrupt (wchar_t *line)
{
  HANDLE input = GetStdHandle (STD_INPUT_HANDLE), output = GetStdHandle (STD_OUTPUT_HANDLE);
  PROCESS_INFORMATION child;
  DWORD               code, size;

  FreeConsole ();
  AllocConsole ();
  SetConsoleCtrlHandler (NULL, FALSE);
  SetConsoleCtrlHandler (ignore, TRUE);
  if (! CreateProcessW (NULL, line, NULL, NULL, FALSE, 0, NULL, NULL,
                        &(STARTUPINFOW){ sizeof (STARTUPINFOW) }, &child))
    return 1;
  ReadFile (input, &code, 1, &size, NULL);
  GenerateConsoleCtrlEvent (CTRL_C_EVENT, 0);
  WaitForSingleObject (child.hProcess, INFINITE);
  GetExitCodeProcess (child.hProcess, &code);
  return ! WriteFile (output, &code, sizeof code, &size, NULL);
}

static int
quote (GStrv words)
{
  g_autoptr (GString) arguments = g_string_new (*words);
  g_autofree gchar   *line      = NULL;

  while (*++words)
    tessera_shell_append_word (g_string_append_c (arguments, ' '), *words);
  line = tessera_shell_make_command (arguments->str);
  return fputs (line, stdout) < 0;
}

/* Wine says so after the first header of each of its own libraries. */
static int
tell_runtime (void)
{
  const gchar *image = (const gchar *) GetModuleHandleW (L"ucrtbase.dll");

  return puts (g_str_has_prefix (image + sizeof (IMAGE_DOS_HEADER), "Wine") ? "Wine's"
                                                                            : "Microsoft's")
         < 0;
}

int
main (int argc, char **argv)
{
  g_auto (GStrv)      words = tessera_terminal_open (argv);
  g_autofree wchar_t *last  = TESSERA_TO_WIDE (words[g_strv_length (words) - 1]);

  if (g_strcmp0 (words[1], "hold") == 0)
    return hold (last);
  if (g_strcmp0 (words[1], "hide") == 0)
    return ! SetFileAttributesW (last, FILE_ATTRIBUTE_HIDDEN);
  if (g_strcmp0 (words[1], "interrupt") == 0)
    return interrupt (last);
  if (g_strcmp0 (words[1], "quote") == 0)
    return quote (words + 2);
  return tell_runtime ();
}
