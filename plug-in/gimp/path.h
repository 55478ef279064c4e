/* A job's lines as a path of GIMP's. */
#pragma once

#include "gimp/version.h"
#include "job/polylines.h"

/* Adds them on top of the image's paths, moved by x and y, with a stroke for each line. */
void tessera_image_add_path (TesseraHandle           image,
                             const gchar            *name,
                             const TesseraPolylines *lines,
                             gint                    x,
                             gint                    y);
