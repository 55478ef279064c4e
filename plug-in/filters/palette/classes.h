/* The colours that Count Palette looks for, and the classes that their names make of them. */
#pragma once

#include "job/job.h"

typedef struct
{
  GArray    *colors;   /* TesseraColor */
  GArray    *class_of; /* guint, for each colour */
  GArray    *firsts;   /* guint: the first colour of each class */
  GPtrArray *names;    /* of each class; empty if it has none */
} TesseraClasses;

/* From a list such as "water=#419bdf red", and then a palette, which is one of
 * GIMP's, or a .gpl file, or empty.
 */
TesseraClasses *tessera_classes_new (const gchar            *list,
                                     const gchar            *palette,
                                     const TesseraResources *resources,
                                     GError                **error);
void            tessera_classes_free (TesseraClasses *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraClasses, tessera_classes_free)

const TesseraColor *tessera_classes_get_color (const TesseraClasses *self, guint class_index);
/* A list that gives the same classes. */
gchar *tessera_classes_to_list (const TesseraClasses *self);
