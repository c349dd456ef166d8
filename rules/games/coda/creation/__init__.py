"""Making a character, in the book's four phases."""
