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

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from io import BytesIO
from pathlib import Path
from string import Formatter

_ENGLISH = gettext.NullTranslations()
_is_english = ContextVar("is_english", default=False)
_translations = _ENGLISH
_catalogue: Path | None = None


def tr(message: str, /, **values: object) -> str:
    """Without values, braces are ordinary characters."""
    text = _current().gettext(message) if message else ""  # gettext keeps its header under ""
    return _filled(text, message, values) if values else text


def tr_n(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form that suits ``count``, which also fills ``{count}``."""
    english = singular if count == 1 else plural
    try:
        text = _current().ngettext(singular, plural, count)
    except ArithmeticError:  # in the catalogue's rule for plurals
        text = english
    return _filled(text, english, {"count": count, **values})


def tr_as(meaning: str, message: str, /) -> str:
    return _current().pgettext(meaning, message)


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
    return _catalogue


def use_catalogue(path: Path | None) -> list[str]:
    """Speak the language of a .po file, or English. Returns the messages whose translation is faulty.

    Those stay English, as do fuzzy ones. A file that cannot be read raises ``OSError`` or ``ValueError``.
    """
    global _translations, _catalogue
    _translations, faulty = _compiled(path) if path else (_ENGLISH, [])
    _catalogue = path
    return faulty


def _current() -> gettext.NullTranslations:
    return _ENGLISH if _is_english.get() else _translations


def _compiled(path: Path) -> tuple[gettext.NullTranslations, list[str]]:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import PoFileError, read_po

    try:
        catalogue = read_po(BytesIO(path.read_bytes()), abort_invalid=True)
    except (PoFileError, LookupError) as error:
        raise ValueError(str(error)) from error
    faulty = []
    for message in list(catalogue):
        english, translated = _forms(message.id), _forms(message.string)
        if english[0] and any(translated) and not all(_fits(form, english) for form in translated):
            faulty.append(english[0])
            catalogue.delete(message.id, message.context)
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled), faulty


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _fits(translation: str, english: list[str]) -> bool:
    """Only the English placeholders, so none can reach into a value; and all, so that no fact is lost."""
    try:
        known = set().union(*map(_placeholders, english))
    except ValueError:  # not a template, so never filled
        return True
    try:
        used = _placeholders(translation)
    except ValueError:
        return False
    # A form for one number may spell it out.
    optional = {field for field in known if field[0] == "count" and len(english) > 1}
    return bool(translation) and known - optional <= used <= known


def _placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, spec, kind) for _, name, spec, kind in Formatter().parse(text) if name is not None}


def _filled(text: str, english: str, values: dict[str, object]) -> str:
    try:
        return text.format_map(values)
    except KeyError:  # a catalogue made for another version, whose plural had other placeholders
        return english.format_map(values)
