"""The kinds of engine. Each says how it is recognised, installed and started."""
