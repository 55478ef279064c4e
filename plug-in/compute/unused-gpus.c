/* Graphics cards that the system has and OpenCL does not, and what to do about them. */
#include "compute/choose.h"

#include "base/system.h"

#define DISPLAY_CLASS 3

typedef struct
{
  guint        vendor; /* on the PCI bus, which OpenCL uses too */
  const gchar *name;
  const gchar *packages; /* as Debian calls them */
  const gchar *rusticl;  /* Mesa's driver, or NULL */
} Maker;

static const Maker makers[] = {
  { 0x1002, "AMD", "mesa-opencl-icd", "radeonsi" },
  { 0x8086, "Intel", "intel-opencl-icd", "iris" },
  { 0x10de, "NVIDIA", "nvidia-opencl-icd" },
};

static guint64
read_number (const gchar *folder, const gchar *card, const gchar *name)
{
  g_autofree gchar *path = g_build_filename (folder, card, name, NULL);
  g_autofree gchar *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? g_ascii_strtoull (text, NULL, 16) : 0;
}

static gboolean
is_in_machine (const Maker *maker)
{
  const gchar     *given  = g_getenv ("TESSERA_PCI_DEVICES");
  const gchar     *folder = given ? given : TESSERA_PCI_FOLDER;
  g_autoptr (GDir) cards  = g_dir_open (folder, 0, NULL);
  const gchar     *card;

  while (cards && (card = g_dir_read_name (cards)))
    if (read_number (folder, card, "class") >> 16 == DISPLAY_CLASS
        && read_number (folder, card, "vendor") == maker->vendor)
      return TRUE;
  return FALSE;
}

static gboolean
is_listed (const Maker *maker, const GPtrArray *devices)
{
  for (guint i = 0; i < devices->len; i++)
    {
      const TesseraDevice *device = devices->pdata[i];

      if (device->kind == TESSERA_DEVICE_GPU && device->vendor == maker->vendor)
        return TRUE;
    }
  return FALSE;
}

void
tessera_describe_unused_gpus (const GPtrArray *devices, GString *report)
{
  for (const Maker *maker = makers; maker < makers + G_N_ELEMENTS (makers); maker++)
    if (is_in_machine (maker) && ! is_listed (maker, devices))
      {
        g_string_append_printf (
            report,
            _ ("This machine has a GPU by %s, which OpenCL does not list. On Debian and Ubuntu, install ocl-icd-libopencl1 and %s, and be in the group 'render'."),
            maker->name, maker->packages);
        if (maker->rusticl)
          g_string_append_printf (
              g_string_append_c (report, ' '),
              _ ("Mesa's driver also needs RUSTICL_ENABLE=%s in the environment."), maker->rusticl);
        g_string_append_c (report, '\n');
      }
}
