import ij.IJ;
import ij.ImagePlus;
import ij.Prefs;
import ij.measure.Measurements;
import ij.measure.ResultsTable;
import ij.plugin.filter.Binary;
import ij.plugin.filter.EDM;
import ij.plugin.filter.GaussianBlur;
import ij.plugin.filter.ParticleAnalyzer;
import ij.plugin.filter.RankFilters;
import ij.process.ByteProcessor;
import ij.process.ImageProcessor;
import java.io.File;

/**
 * Counts nuclei by a Gaussian, Otsu, Fill Holes, Watershed and Analyze Particles.
 *
 * <p>Arguments: FOLDER TABLE. It does all the folder's files once for each byte that it reads, and
 * prints the seconds and the count. For the byte 's', it also takes the steps that the preset
 * nuclei adds: a threshold at each object's own height, and the measures of shape.
 */
public class Nuclei {
  static final int PLACE = Measurements.AREA | Measurements.CENTROID | Measurements.RECT;
  static final int SHAPE = Measurements.PERIMETER | Measurements.ELLIPSE | Measurements.FERET
      | Measurements.SHAPE_DESCRIPTORS | Measurements.MEAN;

  static void thresholdAtOwnHeights(ImageProcessor smooth, ByteProcessor mask) {
    ImageProcessor tops = smooth.convertToFloat();
    double ground = smooth.getStatistics().median, least = smooth.getMinThreshold();

    new GaussianBlur().blurGaussian(tops, 2);
    new RankFilters().rank(tops, 8, RankFilters.MAX);
    new GaussianBlur().blurGaussian(tops, 2.3);
    for (int i = 0; i < mask.getPixelCount(); i++) {
      boolean isHigh = smooth.getf(i) - ground > 0.4 * (tops.getf(i) - ground);

      mask.set(i, isHigh && tops.getf(i) > least ? 255 : 0);
    }
  }

  static void measure(File file, boolean takesSameSteps, ResultsTable table) {
    ImageProcessor smooth = IJ.openImage(file.getPath()).getProcessor();
    Binary binary = new Binary();

    new GaussianBlur().blurGaussian(smooth, 1);
    smooth.setAutoThreshold("Otsu dark");
    ByteProcessor mask = smooth.createMask();
    ImagePlus objects = new ImagePlus("", mask);
    if (takesSameSteps)
      thresholdAtOwnHeights(smooth, mask);
    binary.setup("fill", objects);
    binary.run(mask);
    new EDM().toWatershed(mask);
    mask.setThreshold(255, 255, ImageProcessor.NO_LUT_UPDATE);
    new ParticleAnalyzer(0, PLACE | (takesSameSteps ? SHAPE : 0), table, 10,
        Double.POSITIVE_INFINITY).analyze(objects);
  }

  public static void main(String[] words) throws Exception {
    Prefs.blackBackground = true;
    Prefs.setThreads(1);
    for (int asked; (asked = System.in.read()) >= 0;) {
      long start = System.nanoTime();
      ResultsTable table = new ResultsTable();

      for (File file : new File(words[0]).listFiles())
        measure(file, asked == 's', table);
      table.saveAs(words[1]);
      System.out.println((System.nanoTime() - start) / 1e9 + " " + table.size());
    }
  }
}
