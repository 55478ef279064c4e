#include "gegl/render.h"

#include "gegl/buffer-surface.h"

void
tessera_render_init (TesseraRender       *self,
                     const TesseraFilter *filter,
                     TesseraSettings     *settings,
                     const Babl          *native,
                     const GeglRectangle *bounds)
{
  TesseraJob         *job   = &self->job;
  gboolean            alpha = babl_format_has_alpha (native);
  TesseraResultFormat result;

  *self = (TesseraRender){
    .settings = settings,
    .job      = { .filter = filter, .settings = settings },
    .bounds   = *bounds,
  };
  if (! gegl_rectangle_is_infinite_plane (bounds))
    job->source.area = (TesseraRect){ 0, 0, bounds->width, bounds->height };
  /* Settings that are refused leave the source as it is, pixel by pixel. */
  if (! tessera_job_plan (job, &self->error))
    job->plan.footprint = (TesseraFootprint){ .local = TRUE, .cell = 1 };
  else if (! job->plan.footprint.local && gegl_rectangle_is_infinite_plane (bounds))
    tessera_fail (
        &self->error,
        _ ("This filter needs the whole picture, but the picture that it was given is infinitely large."));

  /* GIMP drops the result's alpha when it merges or exports a layer that has none, and the canvas
   * must show what that will give.  Other programs keep it.
   */
  if (job->plan.transparent && ! alpha && g_type_from_name ("GimpDrawable"))
    tessera_plan_backdrop (&job->plan, BACKDROP_PAPER);

  /* A live filter must not take a layer's transparency away. */
  job->plan.keeps_alpha = TRUE;
  job->source.encoding  = tessera_encoding_of (native, job->plan.as_stored);
  result                = tessera_job_get_result_format (job, &job->source.encoding, alpha);
  self->source_format   = tessera_encoding_format (
        &job->source.encoding,
        (TesseraFormat){ result.format.depth, (job->source.encoding.gray ? 1 : 3) + alpha });
  self->result_format = tessera_encoding_format (&result.encoding, result.format);
}

void
tessera_render_clear (TesseraRender *self)
{
  tessera_job_clear (&self->job);
  g_clear_error (&self->error);
  g_clear_pointer (&self->settings, tessera_settings_free);
}

static GeglRectangle
within (GeglRectangle rect, const GeglRectangle *bounds)
{
  gegl_rectangle_intersect (&rect, &rect, bounds);
  return rect;
}

/* What must be computed along with `rect`: its cells, or all of the source if the
 * filter is not local.  Cells start at the source's corner, or at 0, 0 if it has none.
 */
static GeglRectangle
whole_cells (const TesseraRender *self, GeglRectangle rect)
{
  GeglRectangle cell = { 0, 0, self->job.plan.footprint.cell, self->job.plan.footprint.cell };

  if (gegl_rectangle_is_empty (&rect) || gegl_rectangle_is_infinite_plane (&rect))
    return rect;
  if (! self->job.plan.footprint.local)
    return gegl_rectangle_is_infinite_plane (&self->bounds) ? rect : self->bounds;
  if (! gegl_rectangle_is_infinite_plane (&self->bounds))
    {
      cell.x = self->bounds.x;
      cell.y = self->bounds.y;
    }
  gegl_rectangle_align (&rect, &rect, &cell, GEGL_RECTANGLE_ALIGNMENT_SUPERSET);
  return within (rect, &self->bounds);
}

static void
grow_axis (const TesseraFootprint *footprint, gint *start, gint *length, gint first, gint size)
{
  *start -= footprint->halo;
  *length += 2 * footprint->halo;
  if (footprint->wraps && (*start < first || *start + *length > first + size))
    {
      *start  = first;
      *length = size;
    }
}

static GeglRectangle
with_halo (const TesseraRender *self, GeglRectangle rect)
{
  if (gegl_rectangle_is_empty (&rect) || gegl_rectangle_is_infinite_plane (&rect))
    return rect;
  grow_axis (&self->job.plan.footprint, &rect.x, &rect.width, self->bounds.x, self->bounds.width);
  grow_axis (&self->job.plan.footprint, &rect.y, &rect.height, self->bounds.y, self->bounds.height);
  return rect;
}

GeglRectangle
tessera_render_worth_keeping (const TesseraRender *self, const GeglRectangle *result)
{
  return whole_cells (self, *result);
}

GeglRectangle
tessera_render_needs (const TesseraRender *self, const GeglRectangle *result)
{
  return within (with_halo (self, whole_cells (self, within (*result, &self->bounds))),
                 &self->bounds);
}

GeglRectangle
tessera_render_affects (const TesseraRender *self, const GeglRectangle *source)
{
  GeglRectangle affected = whole_cells (self, with_halo (self, *source));

  /* The source may have grown, so that the change lies outside the bounds known here. */
  gegl_rectangle_bounding_box (&affected, &affected, source);
  return affected;
}

static TesseraBufferSurface
describe_buffer (const TesseraJob    *job,
                 GeglBuffer          *buffer,
                 const Babl          *format,
                 const GeglRectangle *bounds)
{
  TesseraSurface surface = { { 0, 0, bounds->width, bounds->height },
                             { tessera_encoding_depth (&job->source.encoding),
                               babl_format_get_n_components (format) } };

  return (TesseraBufferSurface){ surface, buffer, format, bounds->x, bounds->y };
}

gboolean
tessera_render_run (TesseraRender       *self,
                    GeglBuffer          *input,
                    GeglBuffer          *output,
                    const GeglRectangle *wanted,
                    gboolean             opencl_allowed,
                    GError             **error)
{
  TesseraJob   *job  = &self->job;
  GeglRectangle area = whole_cells (self, within (*wanted, &self->bounds));
  /* An endless source is cut off where that makes no difference. */
  GeglRectangle bounds
      = gegl_rectangle_is_infinite_plane (&self->bounds) ? with_halo (self, area) : self->bounds;
  TesseraBufferSurface source = describe_buffer (job, input, self->source_format, &bounds);
  TesseraBufferSurface result = describe_buffer (job, output, self->result_format, &bounds);
  gboolean             success;

  if (gegl_rectangle_is_empty (&area))
    return TRUE;
  job->source.area = (TesseraRect){ area.x - bounds.x, area.y - bounds.y, area.width, area.height };
  result.wanted    = wanted;
  job->source.pixels = tessera_buffer_surface_open (&source);
  job->result.pixels = tessera_buffer_surface_open (&result);
  success            = tessera_runners_run (job, self->settings, opencl_allowed, error);
  job->source.pixels = job->result.pixels = NULL;
  return success;
}
