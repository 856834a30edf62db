"""Gradient descent and ONNX export for retitle. `retitle train` prepares every input and starts this package."""
