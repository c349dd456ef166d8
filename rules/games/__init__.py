"""The games. Each is a package here, a folder of fixtures and one line in `registry`."""
