"""How values read on a screen or a page. Files and JSON hold the plain numbers."""

from ..localising import translatable

NOT_MEASURED = "–"
ORIGIN_NAMES = {
    "all": translatable("All"),
    "mt": translatable("MT"),
    "tm": translatable("TM"),
    "propagated": translatable("Propagated"),
    "imported": translatable("Imported"),
    "none": translatable("From scratch"),
}


def decimals(value: float, places: int = 3, sign: str = "") -> str:
    return f"{round(value, places) + 0:{sign}.{places}f}".replace("-", "−")


def percent(share: float, places: int = 1) -> str:
    return f"{decimals(share * 100, places)}%"


def duration(seconds: float) -> str:
    if seconds < 59.95:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    if minutes < 60:
        return f"{minutes} min {rest} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min"
