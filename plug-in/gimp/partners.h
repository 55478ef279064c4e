/* The partners of a job in GIMP: other layers of its image, and files that are paired with the
 * image's. */
#pragma once

#include "batch/partners.h"
#include "gimp/input.h"

/* It starts zeroed. */
typedef struct
{
  guint               n;
  TesseraPartner     *opened;
  TesseraInput       *layers;
  TesseraPagePartners files;
} TesseraOpenPartners;

/* Gives a job whose input is open the partners that its plan asks for. */
gboolean tessera_open_partners_init (TesseraOpenPartners *self,
                                     const TesseraInput  *input,
                                     TesseraJob          *job,
                                     GError             **error);
/* This must come before the job's plan ends. */
void tessera_open_partners_clear (TesseraOpenPartners *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraOpenPartners, tessera_open_partners_clear)
