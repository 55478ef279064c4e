#include "base/file-system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>
#include <string.h>

#include "base/windows/api.h"

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
/* Virus scanners and the search index hold a new file for a moment. */
#define TRIES_TO_RENAME 100
#define MICROSECONDS_A_TRY 20000

/* Sets errno from Windows's last error, and returns FALSE. */
static gboolean
set_errno (void)
{
  switch (GetLastError ())
    {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
      errno = ENOENT;
      break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
      errno = EACCES;
      break;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
      errno = EBUSY;
      break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      errno = ENOSPC;
      break;
    case ERROR_FILENAME_EXCED_RANGE:
      errno = ENAMETOOLONG;
      break;
    case ERROR_INVALID_NAME:
      errno = EINVAL;
      break;
    default:
      errno = EIO;
    }
  return FALSE;
}

static HANDLE
open_handle (const gchar *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags)
{
  g_autofree wchar_t *wide = TESSERA_TO_WIDE (path);
  HANDLE handle = CreateFileW (wide ? wide : L"", access, sharing, NULL, creation, flags, NULL);

  if (handle == INVALID_HANDLE_VALUE)
    set_errno ();
  return handle;
}

/* A handle to a file or a folder, which keeps no other program from it. */
static HANDLE
open_to_ask (const gchar *path, DWORD flags)
{
  return open_handle (path, 0, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

static HANDLE
handle_of (FILE *stream)
{
  return (HANDLE) _get_osfhandle (_fileno (stream));
}

/* C:/a or //server/share/a, from any of the forms in which Windows gives a path. */
static gchar *
to_plain_path (const wchar_t *wide)
{
  g_autofree gchar *path = TESSERA_FROM_WIDE (wide);

  if (! path)
    return NULL;
  g_strdelimit (path, "\\", '/');
  if (g_str_has_prefix (path, "//?/UNC/"))
    return g_strconcat ("//", path + strlen ("//?/UNC/"), NULL);
  if (g_str_has_prefix (path, "//?/"))
    memmove (path, path + strlen ("//?/"), strlen (path) - strlen ("//?/") + 1);
  *path = g_ascii_toupper (*path);
  return g_steal_pointer (&path);
}

/* Windows takes .. off a path before it follows any link. */
gchar *
tessera_path_to_absolute (const gchar *path)
{
  g_autofree wchar_t *given = TESSERA_TO_WIDE (*path ? path : ".");
  g_autofree wchar_t *full  = g_new (wchar_t, TESSERA_LONGEST_PATH);
  DWORD length = given ? GetFullPathNameW (given, TESSERA_LONGEST_PATH, full, NULL) : 0;

  return length > 0 && length < TESSERA_LONGEST_PATH ? to_plain_path (full)
                                                     : g_canonicalize_filename (path, NULL);
}

/* Some drives, such as RAM disks, cannot tell a final path. */
gchar *
tessera_resolve_path (const gchar *path)
{
  g_auto (TesseraOpenHandle) file = open_to_ask (path, 0);
  g_autofree wchar_t        *real = g_new (wchar_t, TESSERA_LONGEST_PATH);

  if (file == INVALID_HANDLE_VALUE)
    return NULL;
  return GetFinalPathNameByHandleW (file, real, TESSERA_LONGEST_PATH, 0)
             ? to_plain_path (real)
             : tessera_path_to_absolute (path);
}

/* Some network drives give every file the index 0, or none at all. */
gchar *
tessera_file_identity (const gchar *path)
{
  g_auto (TesseraOpenHandle) file = open_to_ask (path, 0);
  BY_HANDLE_FILE_INFORMATION facts;

  if (! GetFileInformationByHandle (file, &facts) || ! (facts.nFileIndexHigh | facts.nFileIndexLow))
    return tessera_resolve_path (path);
  return g_strdup_printf ("%lx:%lx:%lx", facts.dwVolumeSerialNumber, facts.nFileIndexHigh,
                          facts.nFileIndexLow);
}

/* _access () knows nothing of permissions, or of a program that keeps a file to itself. */
gboolean
tessera_can_read (const gchar *path)
{
  g_auto (TesseraOpenHandle) file
      = open_handle (path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);

  return file != INVALID_HANDLE_VALUE;
}

gboolean
tessera_can_write (const gchar *path)
{
  return g_access (path, W_OK) == 0;
}

/* Junctions count.  OneDrive's folders are reparse points too, but they stand for no other. */
gboolean
tessera_is_link (const gchar *path)
{
  g_auto (TesseraOpenHandle) file = open_to_ask (path, FILE_FLAG_OPEN_REPARSE_POINT);
  FILE_ATTRIBUTE_TAG_INFO    facts;

  return GetFileInformationByHandleEx (file, FileAttributeTagInfo, &facts, sizeof facts)
         && (facts.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT)
         && IsReparseTagNameSurrogate (facts.ReparseTag);
}

gboolean
tessera_is_hidden (const gchar *folder, const gchar *name)
{
  g_autofree gchar   *path       = g_build_filename (folder, name, NULL);
  g_autofree wchar_t *wide       = TESSERA_TO_WIDE (path);
  DWORD               attributes = wide ? GetFileAttributesW (wide) : INVALID_FILE_ATTRIBUTES;

  return *name == '.'
         || (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_HIDDEN));
}

FILE *
tessera_open_to_read (const gchar *path)
{
  return g_fopen (path, "rbN");
}

gboolean
tessera_rename (const gchar *from, const gchar *to)
{
  g_autofree wchar_t *old_name = TESSERA_TO_WIDE (from), *new_name = TESSERA_TO_WIDE (to);

  for (gint tries = 1; ! MoveFileExW (old_name, new_name, MOVEFILE_REPLACE_EXISTING); tries++)
    {
      set_errno ();
      if ((errno != EACCES && errno != EBUSY) || tries == TRIES_TO_RENAME)
        return FALSE;
      g_usleep (MICROSECONDS_A_TRY);
    }
  return TRUE;
}

static gboolean
set_doomed (HANDLE file, BOOLEAN is_doomed)
{
  FILE_DISPOSITION_INFO fate = { is_doomed };

  return SetFileInformationByHandle (file, FileDispositionInfo, &fate, sizeof fate) || set_errno ();
}

/* A drive that cannot take the mark off again must not get it, so that is tried first. */
FILE *
tessera_create_file (const gchar *path, gboolean *provisional)
{
  HANDLE file = open_handle (path, GENERIC_READ | GENERIC_WRITE | DELETE, SHARE_ALL, CREATE_NEW, 0);

  if (file == INVALID_HANDLE_VALUE)
    return NULL;
  *provisional = set_doomed (file, FALSE) && set_doomed (file, TRUE);
  return _fdopen (_open_osfhandle ((intptr_t) file, _O_NOINHERIT), "w+b");
}

gboolean
tessera_keep_file (FILE *stream, const gchar *path)
{
  return set_doomed (handle_of (stream), FALSE);
}

/* A new file gets its folder's permissions, as the model did. */
gboolean
tessera_store_like (FILE *stream, gint model)
{
  return fflush (stream) == 0 && _commit (_fileno (stream)) == 0;
}

/* No other program may write to it meanwhile.  That is the lock, and Excel holds a file so too. */
gint
tessera_open_to_append (const gchar *path)
{
  HANDLE file = open_handle (path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, OPEN_ALWAYS, 0);

  if (file != INVALID_HANDLE_VALUE)
    return _open_osfhandle ((intptr_t) file, _O_APPEND | _O_NOINHERIT);
  errno = errno == EBUSY ? EWOULDBLOCK : errno;
  return -1;
}

gint
tessera_try_to_lock (gint file)
{
  return 0;
}

/* While it is open, it can be neither renamed nor replaced. */
gboolean
tessera_is_file_at (gint file, const gchar *path)
{
  return TRUE;
}
