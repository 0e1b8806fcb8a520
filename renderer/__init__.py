"""A view in; a picture and its text equivalent out."""
