from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import RedraftError
from ..metrics.profiles import EFFORT, Profile, find_profile
from ..store.settings import ProjectSettings

_USUAL_PAUSES_MS = (300, 1000)


@dataclass(frozen=True)
class MeasureSettings:
    profile: Profile = EFFORT
    idle_limit_s: float = ProjectSettings.idle_limit_s
    pause_ms: tuple[int, ...] = _USUAL_PAUSES_MS

    @classmethod
    def of(
        cls,
        settings: ProjectSettings,
        profile: str | None = None,
        idle_limit_s: float | None = None,
        extra_pause_ms: Sequence[int] | None = None,
    ) -> "MeasureSettings":
        """The project's, but for those that are given."""
        idle_limit_s = settings.idle_limit_s if idle_limit_s is None else idle_limit_s
        pauses = sorted({*_USUAL_PAUSES_MS, *(extra_pause_ms or settings.extra_pause_ms or ())})
        if not idle_limit_s > 0 or pauses[0] <= 0:
            raise RedraftError("The idle limit and the pause thresholds must be above 0.")
        return cls(find_profile(profile or settings.profile), idle_limit_s, tuple(pauses))

    @property
    def signature(self) -> str:
        pauses = "+".join(map(str, self.pause_ms))
        return f"{self.profile.signature}|idle:beyond-{self.idle_limit_s:g}s|pauses:{pauses}ms"
