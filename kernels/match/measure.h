/* Arguments of the kernels that make one number of each pixel, and take its histogram. */
#pragma once

#include "kernels/launch.h"

enum
{
  MEASURE_LUMA,
  MEASURE_RED,
  MEASURE_GREEN,
  MEASURE_BLUE,
  MEASURE_CHROMA,
  MEASURE_EXCESS_GREEN,
  MEASURE_DAB,
  MEASURE_HEMATOXYLIN,
  MEASURE_TEXTURE, /* it is made from the luma, by kernels of its own */
  MEASURE_DIFFERENCE,
  MEASURE_AUTO, /* the host chooses one of the others */
  MEASURE_PLANE /* the numbers have been made already, and are the floats of PLANE */
};

/* Numbers are floats, which hold those of 8- and 16-bit pictures exactly. */
typedef struct
{
  int   measure;       /* compiled in on a GPU */
  int   whole;         /* numbers are rounded */
  float factor;        /* from a float sample to the picture's own number */
  float color[3];      /* a stain's weights, or the samples from which a difference is taken */
  float origin, scale; /* a number's place among the bins is (number - origin) * scale */

  /* If there are outliers, a number below `lowest` becomes `for_low`, and so on. */
  int   has_outliers;
  float lowest, highest, for_low, for_high;

  int least_seen; /* measure_prepare () gives a pixel with less alpha no number */
} MeasureArgs;

/* A blur that leaves out what is not a number is the blur of the values over that of the weights.
 */
typedef struct
{
  int weights; /* measure_separate () writes 1 for each number, and not its value */
  int fills;   /* measure_divide () also gives a number to a pixel that had none */
} GapArgs;

typedef struct
{
  int   whole, flattens;
  float background; /* the number that the flattened background gets */
  int   to_bytes;   /* they are only rounded, to a grey picture of 8 bits; not for a GPU */
} FinishArgs;

/* Buffer A has `slices` histograms, for groups to count into apart.  Each has
 * `copies` of the bins, so that a CPU need not wait for the count before, and
 * then the bins of the border.  After the last bin come two more.
 */
#define BIN_NOT_A_NUMBER(bins) (bins)
#define BIN_LEFT_OUT(bins) ((bins) + 1)
#define COPY_LENGTH(bins) ((bins) + 2)
/* With `by_bits`, a bin is the highest bits of a float, put in its order. */
#define BINS_OF_BITS 65536

enum
{
  BORDER_NONE,
  BORDER_OF_AREA, /* all of the area is examined */
  BORDER_OF_PIXELS
};

typedef struct
{
  MeasureArgs measure;
  int         least_alpha;
  int         bins, copies, slices, by_bits;
  int         border;
  int         left, top, right, bottom; /* the area's last pixels */
  int         spans;                    /* which the items share out */
} HistogramArgs;

/* A plane in A that has the numbers of a whole area. */
typedef struct
{
  MeasureArgs measure;
  int         least_alpha;
  int         left, top, width, height;
} KeptArgs;

typedef struct
{
  int   side;
  int   squares;  /* texture_rows () adds up the squares of the differences */
  float per_area; /* 1 over the square of the side */
} TextureArgs;

KERNEL (measure_keep, KeptArgs, 1, SHARE_NONE, 1)
KERNEL (measure_recall, KeptArgs, 0, SHARE_NONE, 0)
KERNEL (texture_rows, TextureArgs, 0, SHARE_NONE, 0)
KERNEL (texture_columns, TextureArgs, 0, SHARE_NONE, 0)
KERNEL (measure_prepare, MeasureArgs, 1, SHARE_NONE, 1)
KERNEL (measure_separate, GapArgs, 0, SHARE_NONE, 0)
KERNEL (measure_divide, GapArgs, 0, SHARE_NONE, 0)
KERNEL (measure_finish, FinishArgs, 0, SHARE_NONE, 0)
KERNEL (measure_histogram, HistogramArgs, 1, SHARE_NONE, 1)
KERNEL (measure_bins, HistogramArgs, 1, SHARE_NONE, 1)
