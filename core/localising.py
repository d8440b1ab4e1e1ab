"""The language of the window. Until ``use_catalogue`` is called, as on the command line, all is English.

    tr("Saved {name}.", name=path.name)
    tr_n("{count:,} segment is left in {file}.", "{count:,} segments are left in {file}.", left, file=name)
    tr_as("verb", "Order")  # one English word with two meanings

Give a whole sentence as a literal, with plain named placeholders. Never glue fragments, change the case
of the result, or compare it with anything: decide by a key and show the text.

Modules of ``ui`` are imported after the language is chosen, so their constants may call ``tr``. Those of
``core`` may not. What is stored, logged or exported, and the names of columns, stay English: where the
window shows such a text too, ``core`` wraps it in ``translatable`` and the window calls ``tr`` on it.
"""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel.messages import Catalog

HOME_CATALOGUES = "translations"  # the folder, in the user's home


class _Language(NamedTuple):
    path: Path | None
    forms: dict[tuple[str | None, ...], list[str]]  # by the meaning and the English forms
    form_for: Callable[[int], int]


_ENGLISH = _language = _Language(None, {}, lambda _count: 0)
_is_english = ContextVar("is_english", default=False)


def tr(message: str, /, **values: object) -> str:
    """Without values, braces are ordinary characters."""
    text = _current().forms.get((None, message), [message])[0]
    return text.format_map(values) if values else text


def tr_n(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form that suits ``count``, which also fills ``{count}``."""
    language = _current()
    try:
        text = language.forms[None, singular, plural][language.form_for(count)]
    except (LookupError, ArithmeticError):  # not translated, or the rule for plurals is faulty
        text = singular if count == 1 else plural
    return text.format(count=count, **values)


def tr_as(meaning: str, message: str, /) -> str:
    return _current().forms.get((meaning, message), [message])[0]


def translatable(message: str, /) -> str:
    """Puts the message in the template and leaves it English."""
    return message


@contextmanager
def in_english() -> Iterator[None]:
    """For code that serves both the window and a file. Other threads keep their language."""
    token = _is_english.set(True)
    try:
        yield
    finally:
        _is_english.reset(token)


def catalogue_in_use() -> Path | None:
    return _language.path


def use_catalogue(path: Path | None) -> list[str]:
    """Speak the language of a .po file, or English. Returns the messages whose translation is faulty.

    Those stay English, as do fuzzy ones. A file that cannot be read raises ``OSError`` or ``ValueError``.
    """
    global _language
    _language, faulty = _load(path) if path else (_ENGLISH, [])
    return faulty


def read_catalogue(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        # Editors on Windows write a byte order mark, which Babel takes for a keyword.
        return read_po(BytesIO(path.read_bytes().removeprefix(BOM_UTF8)), abort_invalid=True)
    except (PoFileError, LookupError) as error:
        raise ValueError(str(error)) from error


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _current() -> _Language:
    return _ENGLISH if _is_english.get() else _language


def _load(path: Path) -> tuple[_Language, list[str]]:
    from gettext import c2py  # accepts only arithmetic on n

    catalogue = read_catalogue(path)
    language, faulty = _Language(path, {}, c2py(catalogue.plural_expr)), []
    for message in catalogue:
        english, translated = forms_of(message.id), forms_of(message.string)
        if not (english[0] and any(translated)) or message.fuzzy:
            continue
        if all(_fits(form, english) for form in translated):
            language.forms[message.context, *english] = translated
        else:
            faulty.append(english[0])
    return language, faulty


def _fits(translation: str, english: list[str]) -> bool:
    """Only the English placeholders, so none can reach into a value; and all, so that no fact is lost."""
    try:
        known = set().union(*map(_placeholders, english))
    except ValueError:  # not a template, so never filled
        return bool(translation)
    try:
        used = _placeholders(translation)
    except ValueError:
        return False
    # A form for one number may spell it out.
    optional = {field for field in known if field[0] == "count" and len(english) > 1}
    return bool(translation) and known - optional <= used <= known


def _placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, spec, kind) for _, name, spec, kind in Formatter().parse(text) if name is not None}
