"""The CODA System."""
