import ij.IJ;
import ij.ImagePlus;
import ij.Prefs;
import ij.measure.Measurements;
import ij.measure.ResultsTable;
import ij.plugin.filter.Binary;
import ij.plugin.filter.EDM;
import ij.plugin.filter.GaussianBlur;
import ij.plugin.filter.ParticleAnalyzer;
import ij.process.ByteProcessor;
import ij.process.ImageProcessor;
import java.io.File;

/**
 * Counts nuclei by ImageJ's usual recipe: a Gaussian, Otsu, Fill Holes, Watershed and Analyze
 * Particles.
 *
 * <p>Arguments: FOLDER TABLE. It does all the folder's files once for each byte that it reads, and
 * prints the seconds and the count.
 */
public class Nuclei {
  static void measure(File file, ResultsTable table) {
    ImagePlus picture = IJ.openImage(file.getPath());
    ImageProcessor smooth = picture.getProcessor().duplicate();
    Binary binary = new Binary();

    new GaussianBlur().blurGaussian(smooth, 1);
    smooth.setAutoThreshold("Otsu dark");
    ByteProcessor mask = smooth.createMask();
    ImagePlus objects = new ImagePlus("", mask);
    binary.setup("fill", objects);
    binary.run(mask);
    new EDM().toWatershed(mask);
    mask.setThreshold(255, 255, ImageProcessor.NO_LUT_UPDATE);
    new ParticleAnalyzer(0, Measurements.AREA | Measurements.CENTROID | Measurements.RECT, table,
        10, Double.POSITIVE_INFINITY).analyze(objects);
  }

  public static void main(String[] words) throws Exception {
    Prefs.blackBackground = true;
    Prefs.setThreads(1);
    while (System.in.read() >= 0) {
      long start = System.nanoTime();
      ResultsTable table = new ResultsTable();

      for (File file : new File(words[0]).listFiles())
        measure(file, table);
      table.saveAs(words[1]);
      System.out.println((System.nanoTime() - start) / 1e9 + " " + table.size());
    }
  }
}
