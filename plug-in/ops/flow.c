#include "ops/flow.h"

#include "ops/blur.h"

TesseraField
tessera_plane_find_tensor (const TesseraPlane *plane, gdouble sigma)
{
  g_auto (TesseraField) sharp = { tessera_floats_like (plane), tessera_floats_like (plane) };

  tessera_plane_compute (
      &tessera_kernel_plane_tensor, NULL, 9,
      TESSERA_PLANES ([BUFFER_IN] = plane, [BUFFER_OUT] = sharp.x, [BUFFER_B] = sharp.y));
  return (TesseraField){ tessera_plane_blur (sharp.x, sigma, COMBINE_SUM),
                         tessera_plane_blur (sharp.y, sigma, COMBINE_SUM) };
}

TesseraField
tessera_plane_find_flow (const TesseraPlane *plane, gdouble sigma)
{
  g_auto (TesseraField) tensor = tessera_plane_find_tensor (plane, sigma);
  TesseraField          flow   = { tessera_floats_like (plane), tessera_floats_like (plane) };

  tessera_plane_compute (&tessera_kernel_plane_flow, NULL, 2,
                         TESSERA_PLANES ([BUFFER_IN] = tensor.x, [BUFFER_A] = tensor.y,
                                         [BUFFER_OUT] = flow.x, [BUFFER_B] = flow.y));
  return flow;
}

void
tessera_field_clear (TesseraField *field)
{
  g_clear_pointer (&field->x, tessera_buffer_free);
  g_clear_pointer (&field->y, tessera_buffer_free);
}
