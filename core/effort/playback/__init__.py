"""The log as something to watch: sittings, steps, bursts and a timeline."""
