/* builtin-kernels.c is compiled for each depth and instruction set. */
#pragma once

#include "kernels/frame.h"

/* Runs the work items from `first` up to `end`. */
typedef void (*TesseraItemsFunc) (const Frame *frame,
                                  const void  *args,
                                  u8 *const   *buffers,
                                  int          first,
                                  int          end);

/* Each is in the order of kernels/list.h. */
extern const TesseraItemsFunc tessera_baseline_8[], tessera_baseline_16[], tessera_baseline_32[];
extern const TesseraItemsFunc tessera_avx2_8[], tessera_avx2_16[], tessera_avx2_32[];
extern const TesseraItemsFunc tessera_avx512_8[], tessera_avx512_16[], tessera_avx512_32[];
