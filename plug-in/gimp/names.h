/* What every procedure is registered under. */
#pragma once

#define TESSERA_PROCEDURE_PREFIX "plug-in-tessera-"
#define TESSERA_AUTHORS "The Tessera authors"
#define TESSERA_YEAR "2026"
