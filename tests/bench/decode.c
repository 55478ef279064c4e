/* Decodes the files that are named, on all processors, and does nothing with them. */
#include "base/threads.h"
#include "files/pictures/picture-file.h"

static void
decode (gpointer path, gpointer unused)
{
  g_auto (TesseraContents) contents = { 0 };
  g_auto (TesseraRaster)   picture  = { 0 };
  g_autoptr (GError)       error    = NULL;

  if (! tessera_contents_read (&contents, path, &error)
      || ! tessera_picture_read (path, contents.type, (const TesseraPage *) contents.pages->data,
                                 &(TesseraReadOptions){ 0 }, &picture, &error))
    g_error ("%s", error->message);
}

int
main (int argc, char **argv)
{
  GThreadPool *pool = g_thread_pool_new (decode, NULL, tessera_threads_get_limit (), TRUE, NULL);

  for (gint i = 1; i < argc; i++)
    g_thread_pool_push (pool, argv[i], NULL);
  g_thread_pool_free (pool, FALSE, TRUE);
  return 0;
}
