"""Who gets which text under which condition, and when."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from ..localising import tr, tr_n
from ..tables.sheets import Cell
from ..tables.table import Table
from .design import Design, Participant


def sequence(slot: int, texts: int, conditions: int) -> list[tuple[int, int]]:
    """A text and a condition for each part of one participant's work.

    Conditions follow a Williams square, in which each comes after each other equally often; with an odd
    number, that takes the mirrored square too. Each run of as many slots as there are conditions
    shares one order of texts, and so meets every text under every condition once.
    """
    if not conditions:
        return []
    zigzag = [(step + 1) // 2 if step % 2 else -(step // 2) for step in range(conditions)]
    row = [(slot + shift) % conditions for shift in zigzag]
    square = slot // conditions
    if conditions % 2 and square % 2:
        row.reverse()
    return [((part + square) % texts, row[part % conditions]) for part in range(texts)]


def in_slot_order(participants: Sequence[Participant], seed: int) -> list[Participant]:
    """At random, but those of one kind side by side, so that each kind spreads over the square's rows."""
    shuffled = random.Random(seed).sample(list(participants), len(participants))
    return sorted(shuffled, key=lambda one: (one.languages or "", one.expertise or ""))


def text_names(design: Design) -> list[str]:
    """Of what is given out: each text, or each of its parts."""
    stems = [Path(text.source).stem for text in design.texts]
    names = []
    for number, (text, stem) in enumerate(zip(design.texts, stems, strict=True), 1):
        name = stem if stems.count(stem) == 1 else f"{stem} ({number})"
        names += [name] if text.parts == 1 else [f"{name} {n + 1}/{text.parts}" for n in range(text.parts)]
    return names


def preview(design: Design) -> Table:
    names = text_names(design)
    slots = {one.name: slot for slot, one in enumerate(in_slot_order(design.participants, design.seed))}
    rows: list[dict[str, Cell]] = []
    for one in design.participants:
        parts = enumerate(sequence(slots[one.name], len(names), len(design.conditions)), 1)
        row: dict[str, Cell] = {"participant": one.name}
        for number, (text, which) in parts:
            row[f"part_{number}"] = f"{names[text]}: {design.conditions[which].name}"
        rows.append(row)
    return Table("allocation", list(rows[0]) if rows else ["participant"], rows)


def uneven_numbers(design: Design, people: int) -> Iterator[str]:
    conditions = len(design.conditions)
    if conditions and people % conditions:
        yield tr_n(
            "With {count:,} participant, texts do not meet each condition equally often. A multiple of "
            "{conditions} would balance them.",
            "With {count:,} participants, texts do not meet each condition equally often. A multiple of "
            "{conditions} would balance them.",
            people,
            conditions=conditions,
        )


def imbalances(design: Design) -> list[str]:
    return list(_imbalances(design))


def _imbalances(design: Design) -> Iterator[str]:
    texts, conditions = len(text_names(design)), len(design.conditions)
    if texts < conditions:
        yield tr_n(
            "With {count:,} text nobody works under all {conditions} conditions, so people are not "
            "compared with themselves. Add a text, or give one out in parts.",
            "With {count:,} texts nobody works under all {conditions} conditions, so people are not "
            "compared with themselves. Add a text, or give one out in parts.",
            texts,
            conditions=conditions,
        )
    elif conditions and texts % conditions:
        yield tr(
            "{texts} texts do not divide evenly among {conditions} conditions.",
            texts=texts,
            conditions=conditions,
        )
    yield from uneven_numbers(design, len(design.participants))
    for first, second in combinations(design.conditions, 2):
        if replace(first, name="") == replace(second, name=""):
            yield tr(
                "The conditions “{first}” and “{second}” differ only in name.",
                first=first.name,
                second=second.name,
            )
    asked = {name for condition in design.conditions for name in condition.ask}
    asked.update(design.judging.tasks if design.judging else ())
    for scale in (scale for scale in design.scales if scale.name not in asked):
        yield tr("Nothing asks the scale “{name}” yet; a further round can.", name=scale.name)
    against_source = design.judging.tasks if design.judging and design.judging.against == "source" else []
    shows_source = any(task.shows_source for name, task in design.tasks.items() if name in against_source)
    if any(one.languages == "monolingual" for one in design.participants) and (
        shows_source or any(condition.source for condition in design.conditions)
    ):
        yield tr("Monolingual participants are shown the source, as everybody gets every task.")
