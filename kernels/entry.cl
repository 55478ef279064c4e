/* The one OpenCL entry point, which follows a family's source.  The build names
 * a kernel by ENTRY, ARGS and SHARE, and for a GPU gives the members of LAYOUT,
 * and CHOICES as a sequence of CHOOSE.
 */
#include "kernels/dialect.cl"

#define CHOOSE(index, value) ((int *) &args)[index] = value;

__kernel __attribute__ ((reqd_work_group_size (GROUP, 1, 1))) void
tessera (Domain     domain,
         ARGS       given,
         GLOBAL u8 *in,
         GLOBAL u8 *mask,
         GLOBAL u8 *plane,
         GLOBAL u8 *out,
         GLOBAL u8 *tally,
         GLOBAL u8 *a,
         GLOBAL u8 *b,
         GLOBAL u8 *c)
{
  LOCAL u64 shared[SHARE + 1];
  ARGS      args = given;
  Item item = { domain, (int) get_global_id (0), shared, { in, mask, plane, out, tally, a, b, c } };

#if GPU
  const Layout layout = { LAYOUT };

  item.domain.layout = layout;
  CHOICES
#endif

  ENTRY (&item, &args);
}
