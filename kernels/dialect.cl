/* Lets one source be both OpenCL C 1.2 and C11.
 *
 * The build defines DEPTH (8, 16, or 32 for float), GROUP (the work-group
 * size) and GPU (0 or 1).  The built-in path is GROUP 1, GPU 0.
 */
#pragma once

#include "kernels/launch.h"

#ifdef __OPENCL_VERSION__

/* A fused multiply-add would round differently from device to device. */
#pragma OPENCL FP_CONTRACT OFF

#define GLOBAL __global
#define LOCAL __local
#define INLINE static inline __attribute__ ((always_inline))
#define BARRIER() barrier (CLK_LOCAL_MEM_FENCE)
#define ROOT(x) sqrt (x)
#define FLOAT_BITS(x) as_uint (x)
#define BITS_FLOAT(x) as_float (x)
#define POPCOUNT(x) ((int) popcount (x))
#define IS_NAN(x) isnan (x)
#define HIGH_PRODUCT(a, b) mul_hi (a, b)
#define LEADING_ZEROS(x) ((int) clz (x))
#define TRAILING_ZEROS(x) POPCOUNT (~(x) & ((x) -1))
#define ATOMIC_ADD(p, n) atomic_add (p, n)
#define LOCAL_ADD(p, n) atomic_add (p, n)
#define ATOMIC_MAX(p, n) atomic_max (p, n)
#define ATOMIC_SWAP_IF(p, old, n) atomic_cmpxchg (p, old, n)
#define SHARED_SET(p, n) (*(p) = (n))
#define SHARED_GET(p) (*(p))
#define ASK_AHEAD(p) ((void) 0)

/* A CPU reads and writes a word whole anyway, and ten times as fast as under a lock. */
#if GPU
#define ATOMIC_GET(p) atomic_or (p, 0u)
#define ATOMIC_SET(p, n) atomic_xchg (p, n)
#else
#define ATOMIC_GET(p) (*(volatile GLOBAL u32 *) (p))
#define ATOMIC_SET(p, n) (*(volatile GLOBAL u32 *) (p) = (n))
#endif

#else

#include <stddef.h>

#define GLOBAL
#define LOCAL
#define INLINE static inline __attribute__ ((always_inline))
#define BARRIER()
#define ROOT(x) __builtin_sqrtf (x)
#define FLOAT_BITS(x) ((FloatBits){ .real = (x) }.bits)
#define BITS_FLOAT(x) ((FloatBits){ .bits = (x) }.real)
#define POPCOUNT(x) __builtin_popcountll (x)
#define IS_NAN(x) __builtin_isnan (x)
#define HIGH_PRODUCT(a, b) ((i64) (((__int128) (a) * (b)) >> 64))
#define LEADING_ZEROS(x) __builtin_clzll (x)
#define TRAILING_ZEROS(x) __builtin_ctzll (x)
#define ATOMIC_ADD(p, n) __atomic_fetch_add (p, n, __ATOMIC_RELAXED)
#define LOCAL_ADD(p, n) (*(p) += (n))
#define ATOMIC_MAX(p, n) raise_to (p, n)
#define ATOMIC_SWAP_IF(p, old, n) __sync_val_compare_and_swap (p, old, n)
#define ATOMIC_SET(p, n) __atomic_store_n (p, n, __ATOMIC_RELAXED)
#define ATOMIC_GET(p) __atomic_load_n (p, __ATOMIC_RELAXED)
/* For a word that several items may set, all to the same value. */
#define SHARED_GET(p) __atomic_load_n (p, __ATOMIC_RELAXED)
#define SHARED_SET(p, n) __atomic_store_n (p, n, __ATOMIC_RELAXED)
/* Has the cache fetch a line that will soon be read.  The address need not be valid. */
#define ASK_AHEAD(p) __builtin_prefetch (p, 0, 2)

typedef union
{
  float real;
  u32   bits;
} FloatBits;

INLINE void
raise_to (u32 *word, u32 n)
{
  u32 seen = ATOMIC_GET (word);

  while (seen < n)
    seen = __sync_val_compare_and_swap (word, seen, n);
}

#endif

/* A stage works on a whole packet.  On a GPU everything is inlined and unrolled,
 * with formats and choices known, so that arrays become registers.  On a CPU
 * a stage tests its choices once and then enters a vectorised loop.
 */
#if GPU
#define PACKET GPU_PACKET (DEPTH)
#define STAGE INLINE
#define UNROLL _Pragma ("unroll")
#else
#define PACKET CPU_PACKET
#define STAGE static __attribute__ ((noinline, unused))
#define UNROLL
#endif

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is being declared */
#define EACH(i, n) UNROLL for (int i = 0; i < (n); i++)

/* A few turns inside a loop over a packet, which vectorises only once they are
 * unrolled.  PoCL does that only when told to, and only if `n` is a literal.
 */
#ifdef __OPENCL_VERSION__
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define EACH_FEW(i, n) _Pragma ("unroll") for (int i = 0; i < (n); i++)
#else
#define EACH_FEW EACH
#endif

/* Goes before a loop that sums floats into one variable.  Intel's CPU runtime would vectorise it,
 * which changes the order of the sum and so its last bit.
 */
#ifdef __OPENCL_VERSION__
#define IN_ORDER _Pragma ("clang loop vectorize(disable) interleave(disable)")
#else
#define IN_ORDER
#endif

/* For a count of planes that follows from the choices.  NVIDIA's compiler
 * learns it too late to unroll the loop, and would keep the arrays in memory.
 */
#if GPU
/* clang-format off */
#define EACH_PLANE(c, n) EACH (c, 4) if (c >= (n)) continue; else
/* clang-format on */
#else
#define EACH_PLANE EACH
#endif

/* Three rows at a time, a window of three rows slides with no copying. */
#if GPU
#define UNROLL_ROWS _Pragma ("unroll 3")
#else
#define UNROLL_ROWS
#endif

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define WITHIN(x, low, high) LESSER (GREATER (x, low), high)
#define ABSOLUTE(x) ((x) < 0 ? -(x) : (x))

/* `sample` is what is stored, `value` what is computed with, and `square`
 * holds a squared gradient.
 */
#if DEPTH == 8
typedef u8  sample;
typedef int value;
typedef int square;
#define FULL 255
#elif DEPTH == 16
typedef u16 sample;
typedef int value;
typedef i64 square;
#define FULL 65535
#else
typedef float sample;
typedef float value;
typedef float square;
#define FULL 1
#endif

/* A work item. */
typedef struct
{
  Domain     domain;
  int        id;
  LOCAL u64 *shared; /* the group's own memory; its KERNEL line gives the size */
  GLOBAL u8 *buffers[N_BUFFERS];
} Item;

#define LANE(item) ((item)->id % GROUP)
#define BUFFER(item, type, which) ((GLOBAL type *) (item)->buffers[which])
