<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/tessera/walk">
    <file>portrait.png</file>
    <file>engraving.png</file>
    <file>scratchboard.png</file>
    <file>crayon.png</file>
    <file>oil.png</file>
    <file>straw.png</file>
    <file>one-line.png</file>
    <file>filigree.png</file>
    <file>dandelion.png</file>
    <file>ribbons.png</file>
    <file>circuit.png</file>
    <file>embers.png</file>
  </gresource>
</gresources>
