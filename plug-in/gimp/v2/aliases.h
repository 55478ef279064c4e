/* GIMP 3's names for the calls that 2.10 has under others. */
#pragma once

#include <libgimp/gimp.h>

/* An image, a layer or a channel. */
typedef gint32 TesseraHandle;
#define TESSERA_NONE (-1)
typedef gint TesseraCount;

#define gimp_drawable_get_width gimp_drawable_width
#define gimp_drawable_get_height gimp_drawable_height
#define gimp_drawable_get_offsets gimp_drawable_offsets
#define gimp_image_get_base_type gimp_image_base_type
#define gimp_image_get_width gimp_image_width
#define gimp_image_get_height gimp_image_height
#define gimp_image_get_id(image) (image)
#define gimp_item_get_id(item) (item)

#define GIMP_PATH_STROKE_TYPE_BEZIER GIMP_VECTORS_STROKE_TYPE_BEZIER
#define gimp_image_insert_path gimp_image_insert_vectors
#define gimp_image_remove_path gimp_image_remove_vectors
#define gimp_path_new gimp_vectors_new
#define gimp_path_get_strokes gimp_vectors_get_strokes
#define gimp_path_stroke_get_length gimp_vectors_stroke_get_length
#define gimp_path_stroke_get_points gimp_vectors_stroke_get_points
#define gimp_path_stroke_interpolate gimp_vectors_stroke_interpolate
#define gimp_path_stroke_new_from_points gimp_vectors_stroke_new_from_points
