"""XLIFF 1.x and 2.x, and the dialects of Trados, memoQ and Phrase."""
