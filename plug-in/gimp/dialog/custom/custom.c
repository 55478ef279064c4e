#include "gimp/dialog/custom/custom.h"

#include <string.h>

const TesseraCustom *
tessera_custom_find (const TesseraFilter *filter)
{
  static const TesseraCustom nothing          = { NULL },
                             line_art         = { "ink", .build = tessera_thumbnails_build };
  static const TesseraCustom *const customs[] = { &tessera_count_custom,
                                                  &tessera_palette_custom,
                                                  &tessera_objects_custom,
                                                  &tessera_walk_custom,
                                                  &tessera_find_custom,
                                                  &tessera_flats_custom,
                                                  &line_art };

  for (gsize i = 0; i < G_N_ELEMENTS (customs); i++)
    if (strcmp (customs[i]->filter, filter->name) == 0)
      return customs[i];
  return &nothing;
}
