/* What each system has, and where it keeps it.  posix/ and windows/ each define what this header
 * and its neighbours declare.
 */
#pragma once

#include <glib.h>

#ifdef G_OS_WIN32
#define TESSERA_IS_WINDOWS TRUE
#define TESSERA_PROGRAM "tessera.exe"
#else
#define TESSERA_IS_WINDOWS FALSE
#define TESSERA_PROGRAM "tessera"
#endif

#if defined(G_OS_WIN32)
#define TESSERA_OPENCL_LIBRARY "OpenCL.dll"
#elif defined(__APPLE__)
#define TESSERA_OPENCL_LIBRARY "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#else
#define TESSERA_OPENCL_LIBRARY "libOpenCL.so.1"
#endif

/* Linux has a folder there for each card in the machine. */
#define TESSERA_PCI_FOLDER "/sys/bus/pci/devices"

/* On Windows only an administrator may make a link to a folder. */
#define TESSERA_CAN_LINK_FOLDERS (! TESSERA_IS_WINDOWS)
#define TESSERA_NOT_IN_FILE_NAMES (TESSERA_IS_WINDOWS ? "/\\<>:\"|?*" : "/")

/* Those that this process may use. */
gint tessera_count_processors (void);

/* A name by which this program can be started again.  `started_as` is main ()'s first word. */
gchar *tessera_get_own_program (const gchar *started_as);
/* Changes a child's environment, so that it finds the shared libraries that this process has. */
void tessera_lend_libraries (GStrv *environment);
/* Tells gettext the folder of Tessera's translations. */
void tessera_bind_translations (const gchar *folder);

/* Looks on the PATH, and where GIMP's installer puts that program.  NULL if it is in neither. */
gchar *tessera_find_gimp_program (const gchar *name);
/* The folder that has a user folder for each version of GIMP. */
gchar *tessera_get_gimp_user_folders (void);
