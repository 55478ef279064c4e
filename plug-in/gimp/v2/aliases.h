/* GIMP 3's names for the calls that 2.10 has under others. */
#pragma once

#include <libgimp/gimp.h>

/* An image, a layer or a channel. */
typedef gint32 TesseraHandle;
#define TESSERA_NONE (-1)

#define gimp_drawable_get_width gimp_drawable_width
#define gimp_drawable_get_height gimp_drawable_height
#define gimp_drawable_get_offsets gimp_drawable_offsets
#define gimp_image_get_base_type gimp_image_base_type
#define gimp_image_get_width gimp_image_width
#define gimp_image_get_height gimp_image_height
