"""After an unexpected error, which may have come between a change on the screen and its commit."""

from PySide6.QtWidgets import QApplication

from core.store.families import read_family
from core.store.segments import Segment
from ui.editor.controller import EditorController


def show_what_is_stored(controller: EditorController, *, wholly: bool) -> bool:
    """Returns whether the target on the screen had to change. The caret and the focus stay.

    ``wholly`` reads the other segments again even if the current one is right.
    """
    project, session, editor = controller.project, controller.session, controller.page.editor
    (stored,) = project.segments_of([session.segment.assignment_id])
    live = project.read(read_family, stored).live
    current = stored if stored in live else live[0]  # a split or a join may have got no further than the file
    shown = controller.page.model.segments[controller.place]
    is_text_right = editor.markup == current.target == session.history.state.target
    is_right = is_text_right and _state(current) == _state(session.segment) == _state(shown)
    if is_right and (editor.composing or not wholly):  # a command would have ended the composition
        return False
    text, focused = editor.markup, QApplication.focusWidget()
    editor.take_back_to(current.target)
    cursor = editor.textCursor()
    selection = cursor.anchor(), cursor.position()
    if is_text_right and current.id == session.segment.id == shown.id:
        session.segment = current
    else:
        session.go_to(current.assignment_id)
    controller.follow_resegmenting()
    if editor.markup == (current.target if current.id == shown.id else text):
        cursor = editor.textCursor()
        cursor.setPosition(selection[0])
        cursor.setPosition(selection[1], cursor.MoveMode.KeepAnchor)
        editor.setTextCursor(cursor)
    if focused:
        focused.setFocus()
    return editor.markup != text and current.id == shown.id


def _state(segment: Segment) -> tuple[object, ...]:
    return segment.id, segment.target, segment.status, segment.revision, segment.locked
