/* Turns the samples of a file's rows, whatever their kind, into pixels.
 *
 * Numbers stay the file's own wherever a picture can hold them: 3 in a 32-bit
 * file is 3 in 16 bits.  docs/files.md has the rules.
 */
#pragma once

#include "files/pictures/raster.h"

typedef enum
{
  TESSERA_SAMPLE_UNSIGNED,
  TESSERA_SAMPLE_SIGNED,
  TESSERA_SAMPLE_FLOAT
} TesseraSampleKind;

typedef enum
{
  TESSERA_MODEL_GRAY,
  TESSERA_MODEL_WHITE_IS_ZERO,
  TESSERA_MODEL_PALETTE,
  TESSERA_MODEL_RGB,
  TESSERA_MODEL_CMYK
} TesseraModel;

/* Four inks and alpha. */
#define TESSERA_MOST_USED_BANDS 5

typedef struct
{
  /* The reader of the file sets these. */
  TesseraSampleKind kind;
  gint              bits, bands;
  TesseraModel      model;
  gint              alpha; /* its band, from 1; or 0 */
  gboolean          premultiplied;
  gboolean          has_no_data;
  gdouble           no_data;
  const guint16    *palette[3];
  gboolean          are_indices; /* into a palette, even if that is not applied */
  gint              band;        /* the one that is wanted, from 1; or 0 */
  gint              width;       /* of the longest row */
  gdouble  offset, gain; /* from a sample to its number; the gain is 0 if they are the same */
  gboolean as_labels;    /* the numbers need only stay apart */
  gboolean has_gaps;     /* the reader makes some pixels transparent itself */

  /* The bands that are used, from 0: the colours', and then that of alpha. */
  gint used[TESSERA_MOST_USED_BANDS], n_used, n_colors;

  TesseraFormat  format;
  gboolean       as_they_are; /* rows with all bands together are pixels already */
  gdouble        white;       /* the sample that becomes white */
  TesseraNumbers numbers;
  gint           palette_shift;
  gpointer       inks; /* Little CMS's transform */
  gdouble       *lines;
} TesseraSamples;

/* The range of the colours' samples, leaving out no-data.  It starts as TESSERA_EMPTY_RANGE. */
typedef struct
{
  gdouble  least, most;
  gboolean has_fractions, has_gaps;
} TesseraRange;

#define TESSERA_EMPTY_RANGE ((TesseraRange){ G_MAXDOUBLE, -G_MAXDOUBLE })

gboolean tessera_samples_choose_bands (TesseraSamples *self, GError **error);

/* Whether the format depends on the numbers that are there, which takes a pass over them. */
gboolean tessera_samples_need_range (const TesseraSamples *self);

/* In a row, all the file's bands are together if `planes` is 0.  Otherwise those
 * that are used are that many bytes apart.
 */
void tessera_samples_measure (const TesseraSamples *self,
                              const guint8         *row,
                              gsize                 planes,
                              gint                  width,
                              TesseraRange         *range);

/* Also gives the picture its encoding and notices, and drops a profile that its
 * pixels will not have.
 */
void tessera_samples_choose_format (TesseraSamples     *self,
                                    const TesseraRange *range,
                                    TesseraRaster      *picture);
void tessera_samples_convert (const TesseraSamples *self,
                              const guint8         *row,
                              gsize                 planes,
                              gint                  width,
                              guint8               *pixels);
void tessera_samples_clear (TesseraSamples *self);

gboolean tessera_can_unpack (TesseraSampleKind kind, gint bits);

/* Takes `n` samples: the one at index `first`, and every `step`th after it.
 * Whole bytes are in the machine's order, and packed bits start at the highest.
 */
void tessera_unpack (TesseraSampleKind kind,
                     gint              bits,
                     const guint8     *row,
                     gsize             first,
                     gsize             step,
                     gint              n,
                     gdouble          *numbers);
