"""The formats of the 2D6 family, whose characters are read as Märchen Classic's."""
