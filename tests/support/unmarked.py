"""Finds text that the window shows and that does not pass through the catalogue.

``python -m tests.support.unmarked`` lists it. A literal that must stay gets the comment ``# English``.
"""

import ast
import builtins
import re

from app.template import LITERALS, refusals, sources

_KEYS = re.compile(r"((Ctrl|Alt|Shift|Meta)\+)+\S+|Return|Enter|Tab|Esc|PgUp|PgDown|Redraft|C[cf]")
_STYLE = re.compile(r"[a-z-]+: ?[^ ]+;|^(text|font|white|background)-[a-z]+:|[\d\0]px")
_MARKUP = re.compile(r'<[^>]*>|<[^>]*$|^[^<]*">|&\w+;|\(\*[^)]*\)|&')
_WORDS = re.compile(r"(^|[\s(“])([A-Z][a-z]+\b(?![_A-Z])|[A-Za-z]{2,}[,:.;]?\s)|\s[A-Za-z]{2,}\b(?!_)|^OK$")
_TAKE_NO_PROSE = {
    *("QFont", "QKeySequence", "setApplicationName", "setStyle", "setStyleSheet", "horizontalAdvance"),
    *("TypeVar", "cast", "compile", "strftime", "AssertionError", "RuntimeError", "TypeError", "ValueError"),
}
_TELLING = {"warn", "on_step", "track", "post"}
_FOR_PROGRAMMERS = {*dir(builtins), "error"}
_BEFORE_THE_LANGUAGE = ("ui/language.py", "ui/preferences.py")


def unmarked(source):
    """Each line's number, and the text."""
    return [(node.lineno, ast.unparse(node)) for node in unexcused(texts_in(ast.parse(source)), source)]


def unexcused(nodes, source):
    lines = source.split("\n")
    return [one for one in nodes if "# English" not in "".join(lines[one.lineno - 1 : one.end_lineno])]


def unmarked_in_the_window():
    return [
        f"{name}:{line}: {text}"
        for name, source in sources("ui")
        if name not in _BEFORE_THE_LANGUAGE
        for line, text in unmarked(source)
    ]


def unmarked_in_the_core():
    return [
        f"{name}:{node.lineno}: {ast.unparse(node)}"
        for name, source in sources("core")
        for node in unexcused(messages_in(ast.parse(source)), source)
    ]


def messages_in(tree):
    """Refusals, warnings and steps that are written where they are given."""
    return [one for given in told_in(tree) for one in parts_of(given) if is_text(one)]


def told_in(tree):
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(name), [ast.Constant()], values) if name in refusals():
                yield from (one.value for one in values)
            case ast.Call(ast.Attribute(attr="warn"), [ast.Constant()], values):
                yield from (one.value for one in values)
            case ast.Raise(ast.Call(ast.Name(name), [ast.Constant()])) if name in refusals():
                pass
            case ast.Raise(ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments)):
                yield from arguments if name not in _FOR_PROGRAMMERS else ()
            case ast.Call(ast.Attribute(attr=name), [first, *_]) if name in _TELLING:
                yield first


def parts_of(node):
    """An expression, and those in it whose text becomes part of its own."""
    yield node
    match node:
        case ast.JoinedStr(values):
            inner = [one.value for one in values if isinstance(one, ast.FormattedValue)]
        case ast.IfExp(_, one, other) | ast.BinOp(one, ast.Add() | ast.Mult(), other):
            inner = [one, other]
        case ast.Call(ast.Name("tr" | "tr_n"), _, keywords):
            inner = [one.value for one in keywords]
        case ast.BoolOp(_, inner) | ast.List(inner) | ast.Call(ast.Attribute(attr="join"), inner):
            pass
        case ast.GeneratorExp(one) | ast.ListComp(one) | ast.NamedExpr(_, one):
            inner = [one]
        case _:
            inner = []
    for one in inner:
        yield from parts_of(one)


def is_text(node):
    return isinstance(node, ast.Constant | ast.JoinedStr | ast.Call) and node in texts_in(node)


def texts_in(node):
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            return
        case ast.Constant(str(text)) if _is_prose(text):
            yield node
        case ast.JoinedStr(parts):
            if _is_prose("".join(one.value if isinstance(one, ast.Constant) else "\0" for one in parts)):
                yield node
            children = [one.value for one in parts if isinstance(one, ast.FormattedValue)]
        case ast.Call(ast.Name("counted")):  # it makes English plurals
            yield node
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments):
            literals = LITERALS.get("tr" if name == "warn" or name in refusals() else name, 0)
            passed = arguments if name in _TAKE_NO_PROSE else arguments[:literals]
            children = [one for one in children if not (one in passed and isinstance(one, ast.Constant))]
    annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in children:
        if child not in annotations:
            yield from texts_in(child)


def _is_prose(text):
    return bool(_WORDS.search(_MARKUP.sub("", text))) and not (_KEYS.fullmatch(text) or _STYLE.search(text))


if __name__ == "__main__":
    print(*unmarked_in_the_window(), *unmarked_in_the_core(), sep="\n")
