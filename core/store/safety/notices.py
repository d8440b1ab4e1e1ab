"""What the user should know about a file, though it stops nothing. The window or the command shows it."""

from collections import deque

_waiting: deque[str] = deque(maxlen=20)


def post(message: str) -> None:
    _waiting.append(message)


def take() -> list[str]:
    return list(dict.fromkeys(_waiting.popleft() for _ in range(len(_waiting))))
