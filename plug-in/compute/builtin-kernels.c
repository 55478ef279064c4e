/* The C counterpart of kernels/entry.cl.  It is compiled for each FAMILY, DEPTH
 * and INSTRUCTION_SET; FAMILY is the header that kernels/embed.py writes.
 */
#include "compute/kernel.h"

#define GPU 0
#define GROUP 1

#include FAMILY

#define ITEMS_AT(name, set, depth) tessera_##name##_##set##_##depth
#define ITEMS(name, set, depth) ITEMS_AT (name, set, depth)

#define DEFINE_ITEMS(name, Args, choices, share, has_pixels)                          \
  void ITEMS (name, INSTRUCTION_SET, DEPTH) (const Domain *domain, const void *given, \
                                             u8 *const *buffers, int first, int end)  \
  {                                                                                   \
    _Static_assert((share) <= SHARE_MOST, "too much memory for a group");             \
    u64  shared[(share) + 1];                                                         \
    Args args = *(const Args *) given;                                                \
    Item item = { .domain = *domain, .shared = shared };                              \
                                                                                      \
    for (int i = 0; i < N_BUFFERS; i++)                                               \
      item.buffers[i] = buffers[i];                                                   \
    if ((has_pixels) || DEPTH == 8)                                                   \
      for (item.id = first; item.id < end; item.id++)                                 \
        name (&item, &args);                                                          \
  }

KERNEL_LIST (DEFINE_ITEMS)

/* One of a family's compilations also describes its kernels to the host. */
#ifdef DESCRIBE

#define DEPTHS(name, set) ITEMS (name, set, 8), ITEMS (name, set, 16), ITEMS (name, set, 32)
#define DECLARE_SET(name, set) TesseraItemsFunc DEPTHS (name, set);
#define LIST_SET(name, set) { DEPTHS (name, set) },

#ifdef TESSERA_HAS_AVX
#define EACH_SET(DO, name) DO (name, avx512) DO (name, avx2) DO (name, baseline)
#else
#define EACH_SET(DO, name) DO (name, baseline)
#endif

static const char source[] = KERNEL_SOURCE;

#define DESCRIBE_KERNEL(name, Args, choices, share, has_pixels) \
  EACH_SET (DECLARE_SET, name)                                  \
  const TesseraKernel tessera_kernel_##name                     \
      = { #name,   #Args,      #share, sizeof (Args),           \
          choices, has_pixels, source, { EACH_SET (LIST_SET, name) } };

KERNEL_LIST (DESCRIBE_KERNEL)

#endif
