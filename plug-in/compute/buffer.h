/* Memory on a device.
 *
 * A buffer lasts until the end of the strip, the pass or the job in which it was made.  So only a
 * large one is worth freeing by hand, and a function may return early.
 */
#pragma once

#include "compute/device.h"
#include "compute/surface.h"

typedef enum
{
  TESSERA_BUFFER_SCRATCH, /* only kernels use it */
  TESSERA_BUFFER_SHARED,  /* it has a side on the host too */
  TESSERA_BUFFER_HOST,    /* it has only that, and so may be larger than the device allows */
  TESSERA_BUFFER_PART     /* of such a buffer, with a side on the device */
} TesseraBufferKind;

struct TesseraBuffer
{
  TesseraDevice    *device;
  TesseraBufferKind kind;
  gsize             size;
  guint8           *host;

  /* Of a plane: the pixels that it holds, and the bytes from one row to the next. */
  gint          x, y, width, height;
  TesseraFormat format;
  gint          stride;

  /* The backend's. */
  gsize                capacity;
  const TesseraBuffer *whole; /* of a part */
  gpointer             allocation;
  guint64              handle, serial;
  guint64              n_waits; /* the device's, when it became a spare */
};

/* A plane is a buffer that holds rows of pixels: those of a strip, or of a whole picture. */
typedef TesseraBuffer TesseraPlane;

/* Its bytes are undefined. */
TesseraBuffer *tessera_buffer_new (TesseraDevice *device, gsize size, TesseraBufferKind kind);
/* A shared buffer that starts as a copy of `data`, or zeroed if that is NULL. */
TesseraBuffer *tessera_buffer_new_from (TesseraDevice *device, gconstpointer data, gsize size);
void           tessera_buffer_free (TesseraBuffer *self);
/* Frees `*place`, which may be NULL, and puts `next` there. */
void tessera_buffer_replace (TesseraBuffer **place, TesseraBuffer *next);
/* Replaces a buffer that is NULL or smaller. */
void tessera_buffer_reserve (TesseraBuffer   **place,
                             TesseraDevice    *device,
                             gsize             size,
                             TesseraBufferKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraBuffer, tessera_buffer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraPlane, tessera_buffer_free)

/* Sends the first `size` bytes.  The host must not change them until it has downloaded something,
 * or called tessera_device_finish ().
 */
void tessera_buffer_upload (const TesseraBuffer *self, gsize size);
/* Waits for the device, and returns the host's side with the first `size` bytes, or all, fetched.
 */
gpointer tessera_buffer_download (const TesseraBuffer *self, gsize size);
gpointer tessera_buffer_fetch (const TesseraBuffer *self);
/* Takes the host's side out of the buffer, so that it outlasts the job.  g_free () `allocation`. */
gpointer tessera_buffer_keep (TesseraBuffer *self, gpointer *allocation);

/* A zeroed bitmap of any size, whose parts can go to the device without a copy on the host. */
TesseraBitmap *tessera_bitmap_new_for (TesseraDevice     *device,
                                       const TesseraRect *bounds,
                                       TesseraFormat      format,
                                       gint               alignment,
                                       GError           **error);
/* Sends such a part.  Downloading it changes the bitmap. */
TesseraBuffer *tessera_buffer_new_part (const TesseraBitmap *bitmap, gsize start, gsize size);

/* Frees the buffers that have been made since device->n_made was `first`. */
void tessera_device_free_buffers (TesseraDevice *device, guint64 first);
