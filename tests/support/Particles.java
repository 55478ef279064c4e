import ij.ImagePlus;
import ij.measure.Measurements;
import ij.measure.ResultsTable;
import ij.plugin.filter.EDM;
import ij.plugin.filter.ParticleAnalyzer;
import ij.process.ByteProcessor;
import ij.process.ImageProcessor;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs ImageJ on a grey picture of raw bytes.
 *
 * <p>Arguments: TASK FILE WIDTH HEIGHT. "eight" and "four" print Analyze Particles' table for the
 * pixels from 128 up, and may be followed by a pixel's width and height. "time" prints the seconds
 * of that and of Watershed, and the particles before and after it, for each line that it reads.
 */
public class Particles {
  static ResultsTable analyze(ImagePlus picture, int options) {
    int measures = Measurements.AREA | Measurements.MEAN | Measurements.CENTROID | Measurements.RECT
        | Measurements.PERIMETER | Measurements.ELLIPSE | Measurements.FERET
        | Measurements.SHAPE_DESCRIPTORS;
    ResultsTable table = new ResultsTable();

    picture.getProcessor().setThreshold(128, 255, ImageProcessor.NO_LUT_UPDATE);
    new ParticleAnalyzer(options, measures, table, 0, Double.POSITIVE_INFINITY).analyze(picture);
    return table;
  }

  static void time(ImageProcessor mask) throws Exception {
    ij.Prefs.blackBackground = true;
    while (System.in.read() >= 0) {
      ImagePlus whole = new ImagePlus("", mask.duplicate());
      ImagePlus parted = new ImagePlus("", mask.duplicate());
      long start = System.nanoTime();
      int before = analyze(whole, 0).size();
      long middle = System.nanoTime();

      new EDM().toWatershed(parted.getProcessor());
      System.out.println((middle - start) / 1e9 + " " + (System.nanoTime() - middle) / 1e9 + " "
          + before + " " + analyze(parted, 0).size());
    }
  }

  public static void main(String[] words) throws Exception {
    ImagePlus picture = new ImagePlus("", new ByteProcessor(
        Integer.parseInt(words[2]), Integer.parseInt(words[3]), Files.readAllBytes(Path.of(words[1]))));

    if (words[0].equals("time")) {
      time(picture.getProcessor());
      return;
    }
    if (words.length > 4) {
      picture.getCalibration().pixelWidth = Double.parseDouble(words[4]);
      picture.getCalibration().pixelHeight = Double.parseDouble(words[5]);
    }
    ResultsTable table =
        analyze(picture, words[0].equals("four") ? ParticleAnalyzer.FOUR_CONNECTED : 0);
    StringBuilder text = new StringBuilder(String.join(",", table.getHeadings()));

    for (int row = 0; row < table.size(); row++) {
      String separator = "\n";

      for (String heading : table.getHeadings()) {
        text.append(separator).append(table.getValue(heading, row));
        separator = ",";
      }
    }
    System.out.println(text);
  }
}
