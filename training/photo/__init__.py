"""Draws cards and scenes, and trains the networks that read photos on them."""
