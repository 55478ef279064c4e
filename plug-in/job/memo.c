#include "job/memo.h"

void
tessera_memo_clear (TesseraMemo *self)
{
  if (self->data)
    self->free_data (self->data);
  g_free (self->key);
  *self = (TesseraMemo){ 0 };
}
