"""The measures that a table of effort may hold."""

COUNTS = (
    "source_words",
    "source_chars",
    "keystrokes",
    "pauses",
    "pauses_300",
    "pauses_1000",
    "edits",
    "target_tokens",
)
DURATIONS = ("time_s", "idle_s", "pause_s_300", "pause_s_1000")
