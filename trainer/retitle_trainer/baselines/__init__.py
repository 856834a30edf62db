"""The networks that the paper compares. They are trained by the product's loop, but never exported or served."""
