<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/tessera">
    <file>walk/portrait.png</file>
    <file>walk/engraving.png</file>
    <file>walk/scratchboard.png</file>
    <file>walk/crayon.png</file>
    <file>walk/oil.png</file>
    <file>walk/straw.png</file>
    <file>walk/one-line.png</file>
    <file>walk/filigree.png</file>
    <file>walk/dandelion.png</file>
    <file>walk/ribbons.png</file>
    <file>walk/circuit.png</file>
    <file>walk/embers.png</file>
    <file>ink/ink.png</file>
    <file>ink/pencil.png</file>
    <file>ink/blue-pencil.png</file>
    <file>ink/ruled-paper.png</file>
    <file>ink/colored-ink.png</file>
    <file>ink/comic.png</file>
    <file>ink/fine-pen.png</file>
  </gresource>
</gresources>
