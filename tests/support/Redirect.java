import ij.IJ;
import ij.ImagePlus;
import ij.measure.Measurements;
import ij.measure.ResultsTable;
import ij.plugin.filter.Analyzer;
import ij.plugin.filter.ParticleAnalyzer;
import ij.process.ImageProcessor;

/**
 * Runs ImageJ's Analyze Particles with Redirect, from TIFF files to CSV files.
 *
 * <p>Arguments: LEVEL MASK CHANNEL... The particles are the mask's pixels from that level up. Each
 * channel's table is saved under its name and ".csv". It does all that once for each byte that it
 * reads, and prints the seconds.
 */
public class Redirect {
  static void measure(String[] words) throws Exception {
    ImagePlus mask = IJ.openImage(words[1]);
    int intensities = Measurements.AREA | Measurements.MEAN | Measurements.STD_DEV
        | Measurements.MIN_MAX | Measurements.MEDIAN | Measurements.INTEGRATED_DENSITY;
    int shapes = Measurements.CENTROID | Measurements.RECT | Measurements.PERIMETER
        | Measurements.ELLIPSE | Measurements.FERET | Measurements.SHAPE_DESCRIPTORS;

    for (int i = 2; i < words.length; i++) {
      ResultsTable table = new ResultsTable();

      mask.getProcessor().setThreshold(Double.parseDouble(words[0]),
          mask.getProcessor().maxValue(), ImageProcessor.NO_LUT_UPDATE);
      Analyzer.setRedirectImage(IJ.openImage(words[i]));
      new ParticleAnalyzer(0, intensities | (i == 2 ? shapes : 0), table, 0,
          Double.POSITIVE_INFINITY).analyze(mask);
      table.setPrecision(9);
      table.saveAs(words[i] + ".csv");
    }
  }

  public static void main(String[] words) throws Exception {
    while (System.in.read() >= 0) {
      long start = System.nanoTime();

      measure(words);
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }
}
