"""Reading the texts and part-of-speech tags that are to be scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import regex

from ...errors import RedraftError
from ...files.lines import aligned_with, read_lines
from ...formats.conllu import NO_VALUE, TAG_COLUMNS, TaggedSentence, is_conllu, read_sentences
from ...localising import tr_n, translatable
from ...progress import Progress
from ...tables.cells import Cells
from ...tables.data_sets import TEXTS
from ...tables.headers import Reading, named_as
from ...tables.reader import read_cells
from ...tables.roles import TableOptions, parse_roles
from ...tables.sheets import header_key
from ...tables.table import is_table
from ...text.languages import Language
from ...text.tagged import plain

MAX_CHARACTERS = 100_000
_TAG = regex.compile(r"[A-Z$]{2}.*|[A-Z]\d*|[^\p{L}\p{N}]+|-[A-Z]+-")
_SHARE_OF_TAGS = 0.8
_ROLES = ("source", "mt", "pe", "ref", "target", "id")
_SCORED = Reading(
    TEXTS,
    _ROLES,
    several=_ROLES,
    needs=[("mt", "pe", "ref", "target")],
    wanted=translatable("column of translations, such as “mt”, “pe”, “ref” or “target”"),
    keeps_blank_rows=True,
)


@dataclass(frozen=True)
class ScoreFiles:
    hypothesis: Path
    references: Sequence[Path]
    hypothesis_tags: Path | None = None
    reference_tags: Sequence[Path] = ()
    tag_column: str | None = None  # of CoNLL-U; None for the first that every word has
    encoding: str | None = None
    columns: Sequence[str] = ()  # of tables, as ROLE=NAME


class TextsToScore(NamedTuple):
    hypotheses: list[str]
    references: list[tuple[str, ...]]  # for each hypothesis


class _File(NamedTuple):
    path: Path
    lines: list[str]
    sentences: list[TaggedSentence] | None  # if it is CoNLL-U


class ScoredFiles:
    def __init__(self, files: ScoreFiles, progress: Progress, language: Language | None = None) -> None:
        self._language = language
        if files.tag_column not in (None, *TAG_COLUMNS):
            raise RedraftError(
                "There is no tag column “{tag_column}”. Choose upos or xpos.", tag_column=files.tag_column
            )
        self._files, self._progress = files, progress
        self._chosen = parse_roles(files.columns, _ROLES)
        if self._chosen and not any(map(is_table, (files.hypothesis, *files.references))):
            raise RedraftError("{path}: is not a table, so --column does not apply.", path=files.hypothesis)
        self._read = self._read_all(files.hypothesis, files.references)
        self.texts = self._aligned(self._read)
        if not self.texts.hypotheses:
            raise RedraftError("{path}: is empty.", path=files.hypothesis)

    @property
    def has_tags(self) -> bool:
        """Besides the words."""
        given = self._files.hypothesis_tags or self._files.reference_tags
        return bool(given) or all(one.sentences is not None for one in self._read)

    def tags(self) -> tuple[TextsToScore, str]:
        """And which they are. Without other tags, the texts themselves must be tags."""
        files, read = self._files, self._read
        if files.hypothesis_tags or files.reference_tags:
            if not files.hypothesis_tags or len(files.reference_tags) != len(files.references):
                raise RedraftError(
                    "POS-BLEU needs a file of tags for the translations and for each reference."
                )
            read = self._read_all(files.hypothesis_tags, files.reference_tags)
        elif untagged := [one.path for one in read if one.sentences is None and not _are_tags(one.lines)]:
            raise RedraftError(
                "{path}: holds words, but POS-BLEU needs part-of-speech tags. Give CoNLL-U files, or "
                "add a file of tags for the translations and for each reference.",
                path=untagged[0],
            )
        column = _tag_column([one for one in read if one.sentences is not None], files.tag_column)
        read = [
            one._replace(lines=[" ".join(each.tags[column]) for each in one.sentences])
            if one.sentences and column
            else one
            for one in read
        ]
        rows = self._aligned([self._read[0], *read]).references  # each file against the translations
        return TextsToScore([row[0] for row in rows], [row[1:] for row in rows]), column or "given"

    def _aligned(self, read: list[_File]) -> TextsToScore:
        name, leading = str(self._read[0].path), self._read[0].lines
        for one in read:
            if one.sentences is not None and len(one.lines) != len(leading):
                raise RedraftError(
                    tr_n(
                        "{name} has {count:,} segment but {path} has {sentences}. Tag each segment as one "
                        "sentence.",
                        "{name} has {count:,} segments but {path} has {sentences}. Tag each segment as one "
                        "sentence.",
                        len(leading),
                        name=name,
                        path=one.path,
                        sentences=tr_n("{count:,} sentence", "{count:,} sentences", len(one.lines)),
                    )
                )
        first, *others = (aligned_with(name, leading, one.path, one.lines) for one in read)
        return TextsToScore(first, list(zip(*others, strict=True)))

    def _read_all(self, hypothesis: Path, references: Sequence[Path]) -> list[_File]:
        paths = [hypothesis, *references]
        tables = {
            path.resolve(): self._table(path, hypothesis, references)
            for path in dict.fromkeys(paths)
            if is_table(path)
        }
        read = []
        for number, path in enumerate(paths):
            if path.resolve() not in tables:
                read.append(self._file(path, None))
                continue
            own = tables[path.resolve()]
            names = [_references(cells) if number else [_hypothesis(cells)] for cells in own]
            for of_sheets in zip(*names, strict=False):
                columns = map(Cells.verbatim, own, of_sheets)
                read.append(self._file(path, [plain(text) for texts in columns for text in texts]))
        for cells in chain(*tables.values()):
            cells.roles = {role: names for role, names in cells.roles.items() if role in ("source", "id")}
            cells.name_left_out()
        return read

    def _table(self, path: Path, hypothesis: Path, references: Sequence[Path]) -> list[Cells]:
        """A column that is chosen for one side need not be in the other side's file."""
        is_reference = path.resolve() in map(Path.resolve, references)
        applies = {"mt": path.resolve() == hypothesis.resolve(), "pe": is_reference, "ref": is_reference}
        chosen = {role: names for role, names in self._chosen.items() if applies.get(role, True)}
        options = TableOptions(None, self._language, self._files.encoding, chosen)
        return read_cells(path, _SCORED, options, self._progress)

    def _file(self, path: Path, lines: list[str] | None) -> _File:
        sentences = None
        if lines is None:
            lines = read_lines(path, self._files.encoding, self._progress, [self._language])
            if is_conllu(path, lines):
                sentences = read_sentences(path, lines)
                lines = [sentence.text for sentence in sentences]
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_CHARACTERS:
                place = sentences[number - 1].line if sentences else number
                raise RedraftError(
                    "{path}, line {place}: is over the limit of {limit:,} characters.",
                    path=path,
                    place=place,
                    limit=MAX_CHARACTERS,
                )
        return _File(path, lines, sentences)


def _hypothesis(cells: Cells) -> str:
    """The MT, or else the translation, which is then no reference."""
    names = _plainest(cells, "mt") or cells.roles.pop("target", ())
    if not names:
        raise cells.lacking("mt")
    cells.refuse_rivals("mt", names)
    return names[0]


def _references(cells: Cells) -> Sequence[str]:
    """The post-edit, or else the references, or else the translation."""
    role = next(filter(cells.column, (*cells.chosen.keys() & {"ref"}, "pe", "ref", "target")), None)
    if role is None:
        raise cells.lacking("ref")
    names = _plainest(cells, role)
    if role != "ref":
        cells.refuse_rivals("ref", names)
    # Reports and data sets also have rows that nobody has edited, or that did not start from MT.
    is_unsure = (
        (cells.data_set or cells.has("origin")) and role not in cells.chosen and named_as("target", names)
    )
    if is_unsure and ({*cells.texts("status")} - {"confirmed", ""} or "" in cells.texts(cells.column("mt"))):
        raise RedraftError(
            "{path}: “{name}” also holds targets that are unconfirmed or have no MT. To score them all, give "
            "--column “pe={name}”.",
            path=cells.path,
            name=names[0],
        )
    return names


def _plainest(cells: Cells, role: str) -> Sequence[str]:
    """A column that is named just like its role wins over numbered ones."""
    names = cells.roles.get(role, ())
    return names if role in cells.chosen else [name for name in names if header_key(name) == role] or names


def _are_tags(lines: list[str]) -> bool:
    """BLEU of words must not pass for POS-BLEU."""
    tokens = " ".join(lines).split()
    return sum(bool(_TAG.fullmatch(token)) for token in tokens) >= _SHARE_OF_TAGS * len(tokens)


def _tag_column(files: list[_File], wanted: str | None) -> str | None:
    if not files:
        return None
    gaps = []
    for column in (wanted,) if wanted else TAG_COLUMNS:
        lacking = (
            f"{one.path}, line {sentence.line}: a word of this sentence has no {column.upper()} tag."
            for one in files
            for sentence in one.sentences or ()
            if NO_VALUE in sentence.tags[column]
        )
        if (gap := next(lacking, None)) is None:
            return column
        gaps.append(gap)
    raise RedraftError(gaps[0])
