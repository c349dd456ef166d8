"""The map as SVG. It is built from strings, since a template would be slow over 1,280 hexes."""
