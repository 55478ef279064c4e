/* The C counterpart of kernels/entry.cl.  The build defines DEPTH and TABLE. */
#include "compute/builtin-kernels.h"

#define GPU 0
#define GROUP 1

#include "kernels/all.cl"

#define DEFINE_ITEMS(name, Args, choices, share, has_pixels)                                      \
  static void name##_items (const Frame *frame, const void *given, u8 *const *buffers, int first, \
                            int end)                                                              \
  {                                                                                               \
    u64  shared[(share) + 1];                                                                     \
    Args args = *(const Args *) given;                                                            \
    Item item = { .frame = *frame, .shared = shared };                                            \
                                                                                                  \
    for (int i = 0; i < N_BUFFERS; i++)                                                           \
      item.buffers[i] = buffers[i];                                                               \
    for (item.id = first; item.id < end; item.id++)                                               \
      name (&item, &args);                                                                        \
  }

KERNEL_LIST (DEFINE_ITEMS)

#define LIST_ITEMS(name, Args, choices, share, has_pixels) \
  (has_pixels) || DEPTH == 8 ? name##_items : NULL,

const TesseraItemsFunc TABLE[] = { KERNEL_LIST (LIST_ITEMS) };
