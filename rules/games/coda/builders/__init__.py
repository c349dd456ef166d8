"""The referee's builders and generators."""
