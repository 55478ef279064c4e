/* Where a job's result goes.
 *
 * Pixels are written where the user cannot see them: to a layer that is not in
 * the image yet, or to a buffer of the plug-in's own.  The image changes only on
 * commit, in one undo step, so an error or a kill before then leaves it as it was.
 */
#pragma once

#include "gimp/input.h"
#include "gimp/version.h"
#include "job/polylines.h"

typedef struct
{
  const TesseraInput *input;
  const TesseraJob   *job;
  TesseraTarget       target;
  TesseraHandle       image;   /* that `layer` is made for */
  TesseraHandle       layer;   /* not yet inserted, or none */
  TesseraHandle       channel; /* the selection to be, or none */
  TesseraTiles        pixels, matches;
  GArray             *frames;      /* the layers of those before the last, not yet inserted */
  gboolean            is_for_user; /* and not for a script, which gets nothing but the result */
  TesseraTiles        frame;       /* the one that is being drawn */
} TesseraOutput;

/* The format that a planned job's result will have where its target puts it.
 * A preview asks too, so that it shows the same colours.
 */
TesseraResultFormat tessera_output_get_format (const TesseraInput *input, const TesseraJob *job);

/* Gives the job its result and matches surfaces. */
gboolean tessera_output_open (TesseraOutput      *self,
                              const TesseraInput *input,
                              TesseraJob         *job,
                              GError            **error);
/* Fails if the image has changed since the input was located, in such a way that the
 * result no longer fits.
 */
gboolean tessera_output_check (const TesseraOutput *self, GError **error);
/* Returns the drawable that holds the result, or TESSERA_NONE. */
TesseraHandle tessera_output_commit (TesseraOutput *self, const gchar *name);
void          tessera_output_clear (TesseraOutput *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraOutput, tessera_output_clear)

/* Has GIMP make the finished layer of an opened output.  Returns TESSERA_NONE unless GIMP can give
 * the very same pixels.
 */
TesseraHandle tessera_output_filter_in_gimp (const TesseraOutput *self);
/* Takes that layer as the result, if there is one. */
gboolean tessera_output_take_from_gimp (TesseraOutput *self);

/* Fails if the drawable cannot take the result, or would lose something by it. */
gboolean tessera_replace_check (const TesseraInput *input, const TesseraJob *job, GError **error);

/* `result` has the source's coordinates.  The caller makes this one undo step. */
void tessera_replace (const TesseraInput *input, const TesseraJob *job, const TesseraTiles *result);

/* Adds them on top of the image's paths, moved by x and y, with a stroke for each line. */
void tessera_image_add_path (TesseraHandle           image,
                             const gchar            *name,
                             const TesseraPolylines *lines,
                             gint                    x,
                             gint                    y);
