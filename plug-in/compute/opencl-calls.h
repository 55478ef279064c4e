/* What a process asks of the child that runs OpenCL for it, and what that answers. */
#pragma once

#include <CL/cl.h>

#include "compute/kernel.h"

/* Any of Tessera's programs becomes that child when this is its argument. */
#define TESSERA_SERVE_OPENCL "--serve-opencl"

typedef enum
{
  TESSERA_CALL_LIST,  /* answer: the number of devices; as bytes, why there is no library */
  TESSERA_CALL_QUERY, /* of one cl_device_info; answer: its bytes */
  TESSERA_CALL_OPEN,
  TESSERA_CALL_BUILD,    /* whether from a binary; bytes: the options, a zero, and the program */
  TESSERA_CALL_ALLOCATE, /* its kind, size and start, and whether in place; a part has a handle */
  TESSERA_CALL_RELEASE,
  TESSERA_CALL_DOWNLOAD, /* so many bytes */
  TESSERA_CALL_FINISH,
  TESSERA_CALL_TIME,   /* a launch; answer: its nanoseconds */
  TESSERA_CALL_UPLOAD, /* this and the next get no answer, so that the parent need not wait */
  TESSERA_CALL_LAUNCH  /* with those buffers, and then the group; bytes: its Domain and arguments */
} TesseraCallKind;

/* An answer has the same form.  That to BUILD has the kernel, its largest group and its binary; or
 * no handle, and the compiler's log.
 */
typedef struct
{
  TesseraCallKind kind;
  int             device; /* its index */
  u64             handle; /* of a kernel or a buffer */
  u64             numbers[N_BUFFERS + 1];
  u64             size; /* of the bytes that follow */

  /* The first failure since the last answer, and the function of OpenCL that it was in. */
  cl_int status;
  char   function[32];
} TesseraCall;
