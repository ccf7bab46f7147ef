"""Finds what breaks when GPU code moves between CUDA and HIP."""
