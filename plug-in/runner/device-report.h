/* What users are told about the devices. */
#pragma once

#include "params/returns.h"

#define TESSERA_DEVICES_LABEL N_ ("Compute _Devices...")
#define TESSERA_DEVICES_BLURB N_ ("List and test the devices that Tessera can compute on")

typedef struct
{
  GArray *names; /* of the devices that can be used */
  gchar  *text;
} TesseraDeviceReport;

extern const TesseraSchema tessera_devices_returns;

/* Tests every device.  Free the report with tessera_returns_free (). */
TesseraDeviceReport *tessera_report_devices (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraDeviceReport, tessera_returns_free)
