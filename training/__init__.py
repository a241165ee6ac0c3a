"""Makes the models that the app ships. The app never imports it, and the wheel leaves it out."""
