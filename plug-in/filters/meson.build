# Every filter: its name, its kernels, and its files.  A new one goes last, since the batch offers them in this order.
shipped_filters = [
  ['sobel', 'kernels/edges/all.cl', files('edges/sobel.c', 'edges/canny.c', 'edges/gradient.c', 'edges/hysteresis.c',
    'edges/smooth.c')],
  ['hog', 'kernels/hog/all.cl', files('hog/hog.c', 'hog/histograms.c', 'hog/dense.c', 'hog/opencv-descriptor.c')],
  ['count', 'kernels/color/all.cl', files('color/count.c', 'color/match.c', 'color/criterion.c', 'color/levels.c',
    'color/matcher.c', 'color/measurement.c', 'color/measurer.c', 'color/survey.c', 'color/threshold.c')],
  ['palette', 'kernels/color/all.cl', files('color/palette.c', 'color/census.c', 'color/classes.c')],
  ['walk', 'kernels/walk/all.cl', files('walk/walk.c', 'walk/confines.c', 'walk/sampler.c', 'walk/draw.c', 'walk/guide.c', 'walk/pen.c',
    'walk/plot.c', 'walk/ramp.c', 'walk/shade.c', 'walk/strokes.c', 'walk/trace.c', 'walk/trail.c', 'walk/walkers.c')],
  ['resample', 'kernels/resample/resample.cl', files('resample/resample.c')],
  ['objects', 'kernels/objects/all.cl', files('objects/objects.c', 'objects/basins.c', 'objects/contents.c',
    'objects/drawing.c', 'objects/labels.c', 'objects/listing.c', 'objects/run.c', 'objects/shape.c',
    'objects/sieve.c', 'objects/split.c', 'objects/tables.c')],
  ['ink', 'kernels/ink/all.cl', files('ink/ink.c', 'ink/drawing.c', 'ink/mend.c', 'ink/paint.c', 'ink/paper.c',
    'ink/photo.c', 'ink/pieces.c', 'ink/thresholds.c')],
  ['find', 'kernels/find/all.cl', files('find/find.c', 'find/boxes.c', 'find/hits.c', 'find/pattern.c', 'find/plan.c',
    'find/pyramid.c', 'find/run.c', 'find/search.c')],
]
