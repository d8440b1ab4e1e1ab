"""A small table with MT, post-edits and references."""

HEADER = ("source", "mt", "pe", "ref")
ROWS = [
    (
        "One.",
        "Gießen Sie die Blumen jeden Tag.",
        "Gießen Sie die Blumen bitte jeden Tag früh.",
        "Gießen Sie die Rosen.",
    ),
    ("<1>Two.</1>", "<1>Der Rasen ist heute nass.</1>", "Der <1>Rasen</1> ist heute trocken.", ""),
    ("Three.", "Das Tor bleibt zu.", "", "Das Tor bleibt immer zu."),
]
