/* The child process that runs OpenCL, so that a driver's crash or hang ends nothing else. */
#pragma once

/* Comes first in main ().  It never returns if the program was started as such a child.  Otherwise
 * it notes that this program can be started so.
 */
void tessera_opencl_serve_if_asked (char **argv);
