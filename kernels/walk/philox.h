/* Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011): turns a counter into
 * four random words, in place.  Any step of a walk can be had on its own.
 */
#pragma once

#include "kernels/launch.h"

static inline __attribute__ ((always_inline)) void
philox (u32 *words, u32 key_low, u32 key_high)
{
  for (int turn = 0; turn < 10; turn++)
    {
      u64 a = (u64) words[0] * 0xD2511F53u;
      u64 b = (u64) words[2] * 0xCD9E8D57u;

      words[0] = (u32) (b >> 32) ^ words[1] ^ key_low;
      words[1] = (u32) b;
      words[2] = (u32) (a >> 32) ^ words[3] ^ key_high;
      words[3] = (u32) a;
      key_low += 0x9E3779B9u;
      key_high += 0xBB67AE85u;
    }
}
