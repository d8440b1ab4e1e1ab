"""Seeded changes to a file: to its bytes, or to its members, elements, cells and values."""

import copy
import csv
import io
import json
import re
import tomllib
import zipfile
from pathlib import PurePath

import tomli_w
from lxml import etree

NUMBERS = ["0", "-1", "1", "2", "0.5", "1,5", "1e99", "-1e99", "1e999", "nan", "inf", "1e-320", "²", "٣"]
NUMBERS += ["99999", "999999999999", str(2**63), "9" * 5000, "1.000", "5%", "+", "-"]
TEXTS = ["", " ", "\n", "\t", "a", "Zwei Sätze. Hier!", "中文。", "שלום", "😀", "\ufffc", "\u2028", "\u0301"]
TEXTS += ["<1>", "</1>", "<2/>", "\\<1>", "\\", "{1}", "{2>", "<2}", '"', "'=1", "|", "]]>", "%s {x}", "NA"]
TEXTS += ["true", "no", "en", "de_XX_1901", "zh-", "..", "/", "a/b", "9999-12-31T23:59:59", "long " * 400]
SPLINTERS = [b"\0", b"\xff", b"\xef\xbb\xbf", b"\xff\xfe", b"\r", b"\n", b"\x1b", b'"', b"&", b"&#0;", b"<"]
SPLINTERS += [
    b"&#xD800;",
    b"\\ud800",
    b"\\u0000",
    b"\xed\xa0\x80",
    b"<!--c-->",
    b"<?p?>",
    b"<![CDATA[",
    b"\\",
]
ENCODINGS = ["utf-16", "utf-16-be", "utf-32", "cp1252", "shift_jis", "utf-8-sig"]
CHARSETS = ["utf-16", "ascii", "latin-1", "utf-7", "unicode_escape", "idna", "punycode", "zlib", "cp037", "x"]
AMOUNTS = [0, -1, 1, 2, 3, 0.5, 10**6, 2**63, 10**400, 1e29, 1e308, float("nan")]
VALUES = [0, True, False, [], {}, [[]], [""], "\0"]
PATTERNS = ["(", "(?R)", "\\9", "\\g<x>", "\\N{x}", "(?V1)[", "(?au)a", "(?L)a", "a{e<=9}", "\\L<x>", "x\\K"]


def mutated(data, name, chance):
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        data = _changed(data, PurePath(name).suffix, chance)
    return data


def _changed(data, suffix, chance):
    if chance.random() < 0.15:
        return _bytes(data, chance)
    change = (
        _members if data[:2] == b"PK" else _elements if data[:1] == b"<" else _BY_SUFFIX.get(suffix, _lines)
    )
    try:
        return change(data, chance)
    except Exception:  # an earlier change broke the structure, or the format cannot hold this one
        return _bytes(data, chance)


def _bytes(data, chance):
    # A zip's directory is at its end.
    earliest = max(0, len(data) - 400) if data[:2] == b"PK" and chance.random() < 0.7 else 0
    start = chance.randint(earliest, len(data))
    head, middle, tail = data[:start], data[start : (end := start + chance.choice([1, 1, 4, 40]))], data[end:]
    match chance.randrange(8):
        case 0:
            return head
        case 1:
            return head + tail
        case 2:
            return head + middle * chance.choice([2, 50]) + tail
        case 3:
            return head + chance.choice(SPLINTERS) + middle + tail
        case 4:
            return data.decode(errors="replace").encode(chance.choice(ENCODINGS), "replace")
        case 5 if b"UTF-8" in data:
            return data.replace(b"UTF-8", chance.choice(CHARSETS).encode())
    return head + chance.choice([chance.randbytes(len(middle)), b"\xff" * len(middle)]) + tail


def _members(data, chance):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    weights = [30 if re.search(r"document\.xml$|sheet\d|json$|xliff$|proj$", one) else 3 for one in members]
    (name,) = chance.choices(list(members), weights)
    if chance.random() < 0.05:
        members[chance.choice([name.upper(), f"{name}/", *members])] = members.pop(name)
    else:
        members[name] = _changed(members[name], PurePath(name).suffix, chance)
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return output.getvalue()


def _elements(data, chance):
    root = etree.fromstring(data)
    every = list(root.iter("*"))
    one, other = chance.choice(every), chance.choice(every)
    attributes = [(element, key, value) for element in every for key, value in element.items()]
    match chance.randrange(12):
        case 0:
            one.getparent().remove(one)
        case 1:
            one.addnext(copy.deepcopy(one))
        case 2:
            one.insert(chance.randint(0, len(one)), copy.deepcopy(other))
        case 3:
            one.append(other)
        case 4:
            one.tag = other.tag
        case 5:
            one[:] = chance.choice([[], one[::-1], [*one[:1], etree.Comment("c"), *one[1:]]])
        case 6 | 7:
            setattr(one, chance.choice(["text", "text", "tail"]), _word(chance, [other.text or ""]))
        case 8:
            one.set(*chance.choice(attributes)[1:])
        case 9:
            element, key, _ = chance.choice(attributes)
            del element.attrib[key]
        case _:
            element, key, _ = chance.choice(attributes)
            element.set(key, _word(chance, [value for _, name, value in attributes if name == key]))
    return etree.tostring(root, encoding="utf-8")


def _cells(data, chance):
    text = data.decode()
    delimiter = "\t" if "\t" in text else ","
    rows = list(csv.reader(io.StringIO(text), delimiter=delimiter))
    row, column = chance.choice([rows[0], *rows]), chance.randrange(len(rows[0]))
    word = _word(chance, chance.choice(rows))
    match chance.randrange(8):
        case 0:
            rows = [[*one[:column], *one[column + 1 :]] for one in rows]
        case 1:
            rows = [one + one[column : column + 1] for one in rows]
        case 2 | 3:
            rows[1:] = [[*one[:column], word, *one[column + 1 :]] for one in rows[1:]]
        case 4:
            rows = chance.choice([rows[: chance.randint(1, 3)], [*rows, row], [row[:column], *rows]])
        case _:
            row[column] = word
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue().encode()


def _lines(data, chance):
    lines = data.decode().split("\n")
    at = chance.randrange(len(lines))
    pieces = re.split(r"(\W)", lines[at])
    pieces[chance.randrange(len(pieces))] = _word(chance, re.findall(r"\w+", chance.choice(lines)) or [""])
    reworded = ["".join(pieces)]
    lines[at : at + 1] = chance.choice([[], [lines[at], chance.choice(lines)], reworded, reworded])
    return "\n".join(lines).encode()


def _values(document, chance):
    places = list(_places(document))
    places += [(holder, key) for holder, key in places if not isinstance(holder[key], dict | list)] * 2
    (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
    match chance.randrange(9):
        case 0:
            del holder[key]
        case 1:
            holder[key] = copy.deepcopy(other[other_key])
        case 2 if isinstance(holder, list):
            holder.append(holder[key])
        case 2:
            holder[_word(chance, [f"{key}=", str(other_key)])] = holder.pop(key)
        case _ if isinstance(holder[key], str):
            holder[key] = _word(chance, [*PATTERNS, "\0", "\ud800"])
        case 3 | 4 | 5 | 6 | 7 if isinstance(holder[key], int | float):
            holder[key] = chance.choice(AMOUNTS)
        case _:
            holder[key] = copy.deepcopy(chance.choice(VALUES))
    return document


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(min(len(holder), 4)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def _word(chance, its_own):
    return chance.choice(chance.choice([NUMBERS, TEXTS, its_own]))


_BY_SUFFIX = {
    ".csv": _cells,
    ".tsv": _cells,
    ".json": lambda data, chance: json.dumps(_values(json.loads(data), chance)).encode(),
    ".toml": lambda data, chance: tomli_w.dumps(_values(tomllib.loads(data.decode()), chance)).encode(),
}
