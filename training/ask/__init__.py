"""Fits the weights by which Ask ranks topics and cases."""
