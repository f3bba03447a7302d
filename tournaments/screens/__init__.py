"""What live screens show: a scene is read once for each version, and rendered into regions."""
