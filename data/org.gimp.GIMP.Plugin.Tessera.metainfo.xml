<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Tessera</id>
  <extends>org.gimp.GIMP</extends>
  <name>Tessera</name>
  <summary>Count and measure, lift line art, and draw with walkers</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Tessera adds filters to GIMP that measure and draw. They run on OpenCL where there is a
      driver, and on the processor otherwise.
    </p>
    <ul>
      <li>Line art from drawings and photographs</li>
      <li>Flat colors for the regions of a drawing</li>
      <li>Sobel edges and thin lines</li>
      <li>Histograms of oriented gradients, drawn or exported</li>
      <li>Finding all that looks like an example</li>
      <li>Counts and areas of a color, a range or a palette</li>
      <li>The number, sizes and shapes of objects</li>
      <li>Random walks that draw portraits, fill shapes and drive a pen plotter</li>
      <li>Live filters that stay editable, and a command for whole folders</li>
    </ul>
  </description>
  <provides>
    <binary>tessera</binary>
  </provides>
  <translation type="gettext">tessera</translation>
</component>
