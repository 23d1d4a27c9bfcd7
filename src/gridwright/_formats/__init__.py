"""Files to maps and back, one module per format."""
