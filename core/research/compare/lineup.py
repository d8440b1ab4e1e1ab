"""The engines to compare, on the segments that all of them translated and that have a reference."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import RedraftError, choose_from
from ...grouping import grouped
from ...localising import tr, translatable
from ...metrics.samples import Samples
from ...progress import counted
from ...results.phrases import in_a_row, quoted
from ..data.answers import MOST_SYSTEMS

INDEPENDENT, POST_EDITS, BOTH = "independent", "post-edits", "all"
REFERENCES = {
    INDEPENDENT: translatable("Independent references"),
    POST_EDITS: translatable("Post-edits"),
    BOTH: translatable("References and post-edits"),
}


@dataclass
class Lineup:
    items: list[str]
    sources: list[str | None]
    references: list[list[str]]  # the same for every engine
    outputs: dict[str, list[str]]
    caveats: list[str]


def outputs_of(samples: Samples) -> dict[str, dict[str, str]]:
    """By engine and item. An engine that rules have corrected is there a second time, raw."""
    outputs = {}
    for engine, rows in grouped(samples.rows, lambda row: row.system).items():
        firsts = {row.item: row for row in reversed(rows)}
        outputs[engine] = {item: row.mt for item, row in firsts.items()}
        if any(row.raw_mt is not None for row in firsts.values()):
            raw = {item: row.mt if row.raw_mt is None else row.raw_mt for item, row in firsts.items()}
            outputs[f"{engine} (raw)"] = raw
    return outputs


def engine_named(name: str, known: Sequence[str]) -> str:
    matches = [name] if name in known else [one for one in known if one.casefold() == name.strip().casefold()]
    if len(matches) != 1:
        raise choose_from(known[:30], tr("There is no engine “{name}” to compare.", name=name))
    return matches[0]


def line_up(samples: Samples, engines: Sequence[str], kind: str) -> Lineup:
    """All engines, unless some are named."""
    outputs = outputs_of(samples)
    chosen = dict.fromkeys(engine_named(name, list(outputs)) for name in engines) or outputs
    outputs = {name: outputs[name] for name in chosen}
    if len(outputs) < 2:
        raise RedraftError(
            "{name}: a comparison needs two engines, not only {names}.",
            name=samples.name,
            names=quoted(outputs),
        )
    if len(outputs) > MOST_SYSTEMS:
        raise RedraftError(
            "{name}: has {number:,} engines. Choose up to {limit}.",
            name=samples.name,
            number=len(outputs),
            limit=MOST_SYSTEMS,
        )
    references = _references(samples, kind)
    translated = [item for item in references if any(item in own for own in outputs.values())]
    shared = [item for item in translated if all(item in own for own in outputs.values())]
    short = in_a_row(
        f"“{name}” has {len(own):,}" for name, own in outputs.items() if len(own) < len(translated)
    )
    if not shared:
        raise RedraftError(
            "{name}: no segment was translated by all these engines ({counts}).",
            name=samples.name,
            counts=short,
        )
    items = [item for item in shared if references[item]]
    if not items:
        wanted = {INDEPENDENT: "an independent reference", POST_EDITS: "a post-edit"}.get(kind, "a reference")
        refusal = tr(
            "{name}: no segment that these engines share has {wanted}.", name=samples.name, wanted=wanted
        )
        if any(map(_references(samples, BOTH).get, shared)):
            other = POST_EDITS if kind == INDEPENDENT else INDEPENDENT
            refusal += " " + tr("Choose “{kind}” as the references.", kind=other)
        raise RedraftError(refusal)
    caveats = [_favouring(samples, set(items))] if kind != INDEPENDENT else []
    if lacking := len(translated) - len(shared):
        caveats.append(f"Left out: {counted(lacking, 'segment')} that not all engines translated ({short}).")
    if lacking := len(shared) - len(items):
        caveats.append(f"Left out: {counted(lacking, 'segment')} with no reference.")
    own = (row for row in samples.rows if row.system in outputs)
    varying = {row.item for row in own if row.mt != outputs[row.system][row.item]}
    if changed := len(varying.intersection(items)):
        caveats.append(
            f"In {counted(changed, 'segment')} an engine has several translations; its first counts."
        )
    if any(row.raw_mt is not None for row in samples.rows if row.system in outputs):
        caveats.append(
            "An engine’s MT counts as it was offered, so without rules where work came before them. "
            "The impact of the rules (“redraft rules impact”) runs them on all of it."
        )
    sources = {row.item: row.source for row in samples.rows}
    return Lineup(
        items,
        [sources[item] for item in items],
        [references[item] for item in items],
        {name: [texts[item] for item in items] for name, texts in outputs.items()},
        list(filter(None, caveats)),
    )


def _references(samples: Samples, kind: str) -> dict[str, list[str]]:
    if kind not in REFERENCES:
        raise choose_from(REFERENCES, tr("There are no references “{kind}”.", kind=kind))
    found: dict[str, dict[str | None, None]] = {}
    for row in samples.rows:
        texts = found.setdefault(row.item, {})
        texts |= dict.fromkeys(row.references if kind != POST_EDITS else ())
        texts |= dict.fromkeys((row.post_edit, *row.other_post_edits) if kind != INDEPENDENT else ())
    return {item: list(filter(None, texts)) for item, texts in found.items()}


def _favouring(samples: Samples, items: set[str]) -> str:
    made_from = Counter(row.system for row in samples.rows if row.post_edit and row.item in items)
    shares = in_a_row(f"{times:,} from “{name}”" for name, times in made_from.most_common())
    return shares and (
        "A post-edit favours the engine that it was made from, so these scores do not show which engine is "
        f"better. The post-edits used as references were made: {shares}."
    )
