"""The border: files and JSON in, checked values out."""
