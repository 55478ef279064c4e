/* Arguments of the kernels that match and count colours.
 *
 * Colours are compared as integer levels, so that every device counts alike.
 * Float samples get FINE levels to each 16-bit one, and are not clipped until
 * far outside 0 to 1.
 */
#pragma once

#include "kernels/match/measure.h"

#define FINE 256
#define LEVELS(depth) ((depth) == 8 ? 255 : (depth) == 16 ? 65535 : 65535 * FINE)
#define FARTHEST_LEVEL (1 << 29)

/* Float levels this close are one colour: conversions to and from linear
 * light do not round the same way every time.
 */
#define SLACK(depth) ((depth) == 32 ? FINE / 2 : 0)

/* Hue in degrees and saturation in percent are compared in these parts. */
#define HSV_PARTS 10000

/* The curve to linear light is a table for each channel, with an entry every
 * CURVE_STEP levels from CURVE_START.
 */
#define CURVE_STEP(depth) ((depth) == 8 ? 1 : (depth) == 16 ? 16 : 16 * FINE)
#define CURVE_START(depth) ((depth) == 32 ? -2 * 65536 * FINE : 0)
#define CURVE_SIZE(depth) ((depth) == 8 ? 257 : (depth) == 16 ? 4097 : 6 * 4096 + 1)

#define MOST_CLASSES 4096

enum
{
  MATCH_CHANNEL,
  MATCH_DISTANCE,
  MATCH_CIEDE2000,
  MATCH_RGB_RANGE,
  MATCH_HSV_RANGE,
  MATCH_LEVEL_RANGE,
  MATCH_THRESHOLD, /* the host makes a range of it */
  MATCH_ALL,
  MATCH_LABELS, /* to a kernel it is MATCH_ALL, and the host tells the values apart */
  MATCH_CENSUS  /* equal as the census sees colours: in at most 16 bits */
};

/* A colour to look for; buffer A has one for each class. */
typedef struct
{
  int   levels[3];
  int   slack;  /* levels this close are the colour itself */
  float lab[3]; /* filled in by match_prepare () */
  float paint[3];
} Class;

typedef struct
{
  int         match;     /* these four, and the first of `measure`, are compiled in on a GPU */
  int         remembers; /* the classes of 8-bit colours are kept in a table */
  int         invert;
  int         dims_unexamined; /* pixels that are not examined are painted too, for a preview */
  MeasureArgs measure;
  int         classes;
  float       least, most; /* places among the bins of `measure` */

  /* The tolerance: in levels, squared for MATCH_DISTANCE, and the bits of a
   * float for MATCH_CIEDE2000.
   */
  i64   limit;
  int   least_alpha;
  int   low[3], high[3]; /* RGB, or hue, saturation and value */
  float to_xyz[9];       /* from linear RGB, with D50 white at 1, 1, 1 */
} MatchArgs;

/* C holds the regions as labelled runs: the index of each row's first, the runs, and their labels.
 * The counts have 64 bits.
 */
typedef struct
{
  MatchArgs match;
  int       left, top;    /* of the regions' area */
  int       runs, labels; /* the words of C at which those start */
} RegionArgs;

#define BUFFER_COUNTS BUFFER_TALLY

typedef struct
{
  int hashed; /* compiled in on a GPU; otherwise each 8-bit colour is its own slot */
  int least_alpha;
  u32 slots;       /* a power of two */
  u32 part, parts; /* this pass counts one part of all colours */
} CensusArgs;

/* Buffer C of a census.  A count that wraps adds its slot to `wrapped`. */
#define MOST_WRAPS 254

typedef struct
{
  u32 full;
  u32 wraps;
  u32 wrapped[MOST_WRAPS];
} CensusNotes;

/* Set in both 24-bit halves of a stored 48-bit colour, since 0 means free. */
#define KEY_TAKEN 0x1000000u

/* A group keeps a 32-bit count for each class. */
#define SHARE_CLASSES (MOST_CLASSES / 2 + 1)

KERNEL (match_prepare, MatchArgs, 0, SHARE_NONE, 1)
KERNEL (count_matches, MatchArgs, 5, SHARE_TALLY, 1)
KERNEL (palette_sort, MatchArgs, 4, SHARE_CLASSES, 1)
KERNEL (palette_census, CensusArgs, 1, SHARE_TALLY, 1)
KERNEL (count_regions, RegionArgs, 5, SHARE_NONE, 1)
KERNEL (palette_regions, RegionArgs, 4, SHARE_NONE, 1)
