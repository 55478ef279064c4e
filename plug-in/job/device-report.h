/* What users are told about the devices. */
#pragma once

#include "job/param.h"

#define TESSERA_DEVICES_LABEL N_ ("Compute _Devices...")
#define TESSERA_DEVICES_BLURB N_ ("List and test the devices that Tessera can compute on")

/* The names and the report, as return values.  Ends with a NULL name. */
extern const TesseraParam tessera_devices_returns[];

/* Tests every device.  `names` gets those that can be used. */
gchar *tessera_report_devices (GStrv *names);
