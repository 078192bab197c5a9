"""An extension module that uses NVIDIA's wheels."""
