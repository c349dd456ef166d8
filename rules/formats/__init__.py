"""Readers and writers of the files that people bring. No Django."""
