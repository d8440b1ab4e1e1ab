"""TER and its profiles."""
