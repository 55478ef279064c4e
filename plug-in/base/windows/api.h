/* Windows's own interface, and the conversions between its terms and GLib's. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <glib.h>
#include <windows.h>

/* The environment variable that gives a child the number of its parent's shared memory. */
#define TESSERA_MEMORY_VARIABLE "TESSERA_MEMORY"

#define TESSERA_TO_WIDE(text) ((wchar_t *) g_utf8_to_utf16 (text, -1, NULL, NULL, NULL))
#define TESSERA_FROM_WIDE(text) g_utf16_to_utf8 (text, -1, NULL, NULL, NULL)

/* The longest path that Windows has, in wide characters. */
#define TESSERA_LONGEST_PATH 32768

/* A handle that closes itself.  A function that fails returns NULL or INVALID_HANDLE_VALUE. */
typedef HANDLE TesseraOpenHandle;

static inline void
tessera_close_handle (HANDLE *handle)
{
  if (*handle && *handle != INVALID_HANDLE_VALUE)
    CloseHandle (*handle);
  *handle = NULL;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraOpenHandle, tessera_close_handle)

/* Appends a word in quotes, as the C runtime splits a command line.  `escape` is put before each
 * quote in the word: a backslash, or another quote.
 */
void tessera_append_quoted (GString *line, const gchar *word, gchar escape);
