"""Files on the disk: reading, decoding, limits and safe writing."""
