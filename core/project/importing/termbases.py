"""Adding a termbase to a project."""

from pathlib import Path

from sqlalchemy import Connection

from ...files.names import unused_name
from ...formats import registry
from ...formats.document import ReadOptions
from ...localising import tr_n
from ...memory.terms import OWN_TERMBASE, read_terms, replace_termbase
from ...progress import Progress
from ...store.inputs import inputs_at, note_inputs


def add_termbase(
    connection: Connection, owner: Path, path: Path, options: ReadOptions, progress: Progress
) -> int:
    """The same file, added again, takes the place of what it brought before. Returns the number of terms."""
    new, held = registry.read_terms(path, options, progress), read_terms(connection)
    names = {one.termbase for one in held}
    earlier = inputs_at(connection, owner, path)
    same = [one.stored_as for one in earlier if one.stored_as in names]
    # Of a file from before 0.5 only the name is known, so its terms must show that this is the same one.
    sources = {one.term.source for one in held if one.termbase == path.name}
    is_alike = 2 * len(sources & {term.source for term in new}) > len(sources)
    if is_alike and any(one.digest is None for one in earlier):
        same.append(path.name)
    name = next(iter(same), None) or unused_name(path.name, {*names, OWN_TERMBASE})
    if name not in names and name != path.name:
        progress.warn(
            "{path}: another termbase has that name, so this one is called “{name}”. Both are in use.",
            path=path,
            name=name,
        )
    if gone := {one.term[:2] for one in held if one.termbase == name} - {term[:2] for term in new}:
        progress.warn(
            tr_n(
                "{path}: no longer has {count:,} term, which was taken out of the project.",
                "{path}: no longer has {count:,} terms, which were taken out of the project.",
                len(gone),
                path=path,
            )
        )
    note_inputs(connection, owner, [path], name)
    own = {one.term[:2] for one in held if one.termbase == OWN_TERMBASE}
    return replace_termbase(connection, name, (term for term in new if term[:2] not in own))
