/* Packets of pixels, from their stored bytes into one line a channel and back. */
#pragma once

#include "kernels/dialect.cl"

/* A packet, with room for two neighbours at each end.  A CPU's vectors are
 * quickest where they fill a cache line.
 */
#if GPU
#define LINE_LENGTH (PACKET + 4)
#define LINE_ALIGNED
#else
#define LINE_LENGTH (PACKET + 16)
#define LINE_ALIGNED __attribute__ ((aligned (64)))
#endif

typedef value Line[LINE_LENGTH] LINE_ALIGNED;

#define ALPHA 3

INLINE int
has_alpha (int channels)
{
  return channels % 2 == 0;
}

#if GPU

/* Moves a packet as the widest vectors that its length allows. */
INLINE void
load_words (GLOBAL const u8 *from, int n, u32 *words)
{
  EACH (i, 16)
    if (n % 4 == 0 && i < n && i % 4 == 0)
      {
        uint4 v = ((GLOBAL const uint4 *) from)[i / 4];

        words[i] = v.x, words[i + 1] = v.y, words[i + 2] = v.z, words[i + 3] = v.w;
      }
    else if (n % 4 == 2 && i < n && i % 2 == 0)
      {
        uint2 v = ((GLOBAL const uint2 *) from)[i / 2];

        words[i] = v.x, words[i + 1] = v.y;
      }
    else if (n % 2 == 1 && i < n)
      words[i] = ((GLOBAL const u32 *) from)[i];
}

INLINE void
store_words (GLOBAL u8 *to, int n, const u32 *words)
{
  EACH (i, 16)
    if (n % 4 == 0 && i < n && i % 4 == 0)
      ((GLOBAL uint4 *) to)[i / 4] = (uint4) (words[i], words[i + 1], words[i + 2], words[i + 3]);
    else if (n % 4 == 2 && i < n && i % 2 == 0)
      ((GLOBAL uint2 *) to)[i / 2] = (uint2) (words[i], words[i + 1]);
    else if (n % 2 == 1 && i < n)
      ((GLOBAL u32 *) to)[i] = words[i];
}

/* The bytes that are kept free for the neighbours before a packet. */
#define PACKET_START 32

/* A packet and its neighbours, as they are stored. */
typedef struct
{
  u32 words[32];
} Packet;

INLINE void
open_packet (GLOBAL const u8 *row, int x, int pixel_bytes, int reach, Packet *packet)
{
  GLOBAL const u8 *from  = row + x * pixel_bytes;
  int              whole = PACKET * pixel_bytes / 4;
  int              side  = (reach * pixel_bytes + 3) / 4;

  load_words (from, whole, packet->words + 8);
  EACH (i, 8)
    if (i < side)
      {
        packet->words[7 - i]         = ((GLOBAL const u32 *) from)[-1 - i];
        packet->words[8 + whole + i] = ((GLOBAL const u32 *) from)[whole + i];
      }
}

INLINE sample
sample_of (const Packet *packet, int index, int bytes)
{
  int at   = PACKET_START + index * bytes;
  u32 word = packet->words[at / 4];

  return bytes == 4 ? (sample) BITS_FLOAT (word)
                    : (sample) ((word >> (at % 4 * 8)) & (bytes == 1 ? 0xffu : 0xffffu));
}

INLINE void
pack (GLOBAL u8 *row, int x, int n, int bytes, int spread, Line *restrict lines)
{
  u32 words[16] = { 0 };

  EACH (i, PACKET)
    EACH (c, n)
      {
        int   at = (i * n + c) * bytes;
        value v  = lines[has_alpha (n) && c == n - 1 ? ALPHA : spread ? 0 : c][i];

        words[at / 4] |= bytes == 4 ? FLOAT_BITS ((float) v) : (u32) v << (at % 4 * 8);
      }
  store_words (row + x * n * bytes, PACKET * n * bytes / 4, words);
}

#else

typedef struct
{
  GLOBAL const u8 *start;
} Packet;

INLINE void
open_packet (GLOBAL const u8 *row, int x, int pixel_bytes, int reach, Packet *packet)
{
  packet->start = row + (ptrdiff_t) x * pixel_bytes;
}

INLINE sample
sample_of (const Packet *packet, int index, int bytes)
{
  return bytes == 1 ? (sample) packet->start[index]
                    : ((GLOBAL const sample *) packet->start)[index];
}

INLINE void
pack (GLOBAL u8 *row, int x, int n, int bytes, int spread, Line *restrict lines)
{
  GLOBAL u8 *restrict to = row + (ptrdiff_t) x * n * bytes;

  EACH (i, PACKET)
    EACH_FEW (c, 4)
      if (c < n)
        {
          value v = lines[has_alpha (n) && c == n - 1 ? ALPHA : spread ? 0 : c][i];

          if (bytes == 1)
            to[i * n + c] = (u8) v;
          else
            ((GLOBAL sample *) to)[i * n + c] = (sample) v;
        }
}

#endif

INLINE void
unpack (const Packet *packet, int n, int bytes, int reach, Line *restrict lines)
{
  EACH (i, PACKET + 2 * reach)
    EACH_FEW (c, 4)
      if (c < n)
        lines[c][i] = sample_of (packet, (i - reach) * n + c, bytes);
}
