#include "gegl/buffer-surface.h"

static GeglRectangle
in_buffer (const TesseraBufferSurface *self, const TesseraRect *rect)
{
  return (GeglRectangle){ rect->x - self->surface.bounds.x + self->x,
                          rect->y - self->surface.bounds.y + self->y, rect->width, rect->height };
}

static void
read_buffer (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraBufferSurface *self = surface->data;
  GeglRectangle               part = in_buffer (self, rect);

  gegl_buffer_get (self->buffer, &part, 1, self->format, pixels, (gint) stride, GEGL_ABYSS_NONE);
}

static void
write_buffer (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraBufferSurface *self  = surface->data;
  GeglRectangle               strip = in_buffer (self, rect), part;

  /* A layer may reach past the image, and GIMP 3 ends a plug-in that writes past a channel. */
  if (gegl_rectangle_intersect (
          &part, &strip, self->wanted ? self->wanted : gegl_buffer_get_extent (self->buffer)))
    gegl_buffer_set (self->buffer, &part, 0, self->format,
                     pixels + (part.y - strip.y) * stride
                         + (part.x - strip.x) * tessera_format_bytes (surface->format),
                     (gint) stride);
}

const TesseraSurface *
tessera_buffer_surface_open (TesseraBufferSurface *self)
{
  self->surface.read  = read_buffer;
  self->surface.write = write_buffer;
  self->surface.data  = self;
  return &self->surface;
}
