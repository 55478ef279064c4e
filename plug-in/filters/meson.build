# Every filter: its name, its own kernels if it has any, and its files.  A new one goes last, since the batch offers them in this order.
shipped_filters = [
  ['sobel', [], files('sobel/sobel.c')],
  ['hog', 'kernels/hog/all.cl', files('hog/histograms.c', 'hog/hog.c', 'hog/opencv-descriptor.c')],
  ['count', [], files('count/count.c')],
  ['palette', [], files('palette/classes.c', 'palette/palette.c')],
  ['walk', 'kernels/walk/all.cl', files('walk/confines.c', 'walk/draw.c', 'walk/guide.c', 'walk/memo.c',
    'walk/pen.c', 'walk/plan.c', 'walk/plot.c', 'walk/ramp.c', 'walk/sampler.c', 'walk/shade.c',
    'walk/strokes.c', 'walk/trace.c', 'walk/trail.c', 'walk/walk.c', 'walk/walkers.c')],
  ['resample', 'kernels/resample/resample.cl', files('resample/resample.c')],
  ['objects', [], files('objects/corrections.c', 'objects/drawing.c', 'objects/editor.c',
    'objects/limits.c', 'objects/means.c', 'objects/objects.c', 'objects/part.c', 'objects/plan.c',
    'objects/report.c', 'objects/run.c', 'objects/segmentation.c', 'objects/shape.c', 'objects/sorting.c',
    'objects/summary.c', 'objects/tables.c', 'objects/zones.c')],
  ['ink', 'kernels/ink/all.cl', files('ink/ink.c', 'ink/paint.c', 'ink/photo.c', 'ink/trace.c', 'ink/weight.c')],
  ['find', 'kernels/find/all.cl', files('find/boxes.c', 'find/cut-out.c', 'find/find.c', 'find/hits.c',
    'find/pattern.c', 'find/plan.c', 'find/pyramid.c', 'find/run.c', 'find/search.c')],
  ['flats', [], files('flats/dabs.c', 'flats/flats.c', 'flats/hints.c')],
]
