/* What every kernel is told about a launch.  The headers under kernels/ are read as C by the host
 * and as OpenCL C by the device, so their structs hold only fixed-width members, the widest aligned
 * by hand.
 */
#pragma once

#ifdef __OPENCL_VERSION__
typedef uchar  u8;
typedef ushort u16;
typedef uint   u32;
typedef ulong  u64;
typedef long   i64;
#else
#include <stdint.h>
typedef uint8_t  u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int64_t  i64;
#endif

/* A work item takes a packet of pixels from each of several rows.  On a GPU the
 * packet lives in registers; on a CPU it is long enough to vectorise.
 */
#define GPU_PACKET(depth) ((depth) == 8 ? 8 : 4)
#define CPU_PACKET 256
#define CACHE_LINE 64

/* Rows of a strip start on a multiple of this many pixels, which aligns wide
 * loads, and can be read as many past the end of their last packet.
 */
#define ROW_MARGIN 16

/* The weights of Rec. 601, of 65536 in all. */
#define LUMA_RED 19595u
#define LUMA_GREEN 38470u
#define LUMA_BLUE 7471u
/* Of samples of 8 or 16 bits, rounded. */
#define WHOLE_LUMA(r, g, b) ((LUMA_RED * (r) + LUMA_GREEN * (g) + LUMA_BLUE * (b) + 32768u) >> 16)

/* The buffers of a launch, in argument order. */
enum
{
  BUFFER_IN,
  BUFFER_MASK,
  BUFFER_PLANE,
  BUFFER_OUT,
  BUFFER_TALLY,
  BUFFER_A,
  BUFFER_B,
  BUFFER_C,
  N_BUFFERS
};

enum
{
  MASK_NONE,
  MASK_SELECTS, /* the mask says which pixels are measured */
  MASK_AS_ALPHA /* and it also becomes the result's alpha */
};

/* Pixel formats.  A GPU program is compiled for one of these. */
typedef struct
{
  int channels;     /* grey, grey and alpha, RGB, RGBA: 1 to 4 */
  int out_channels; /* the same for the result; 0 when there is none */
  int narrow;       /* mask and result have 8 bits, though samples have 16 */
  int mask;
} Layout;

/* Where pixel (0, 0) of a strip lies in a buffer, in bytes. */
typedef struct
{
  int origin;
  int stride;
} View;

typedef struct
{
  Layout layout;
  int    x, y, width, height; /* the strip, in the source's coordinates */
  int    source_width, source_height;
  View   views[BUFFER_OUT + 1];
  int    rows;  /* rows a work item takes */
  int    items; /* work items from this number on only fill up a group */
} Domain;

/* One work-group's share of a reduction.  For float samples, the members
 * of gradient tallies hold the bits of floats.
 */
typedef struct
{
  i64 sums[3];
  u64 most;
} Tally;

/* For a kernel that needs no arguments. */
typedef struct
{
  int unused;
} NoArgs;

/* Words of a work-group's own memory that a kernel needs. */
#define SHARE_NONE 0
#define SHARE_SCAN GROUP
#define SHARE_TALLY (4 * GROUP)

/* No kernel needs more than this, so a device that has it can packet them all. */
#define SHARE_MOST 2049

/* Declares a kernel, on a line of its own.  The columns are: its function; the
 * struct of its arguments; how many ints at their start a GPU gets compiled in;
 * its group's memory; and whether it touches pixels, and so is compiled for each
 * depth.  The host launches it as &tessera_kernel_NAME.
 */
#ifdef __OPENCL_VERSION__
#define KERNEL(name, Args, choices, share, has_pixels)
#else
#define KERNEL(name, Args, choices, share, has_pixels) \
  extern const struct TesseraKernel tessera_kernel_##name;
#endif
