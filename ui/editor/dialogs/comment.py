from PySide6.QtWidgets import QWidget

from core.localising import tr
from core.project.open_project import OpenProject
from core.store.comments import Comment, add_comment, change_comment
from ui.widgets.builders import label, named
from ui.widgets.dialog import Dialog
from ui.widgets.fields import text_box


class CommentDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        project: OpenProject,
        segment_id: int,
        author: str,
        comment: Comment | None = None,
    ) -> None:
        super().__init__(parent, tr("Comment on Segment {segment_id}", segment_id=segment_id))
        self._project, self._segment_id, self._author, self._comment = project, segment_id, author, comment
        self.text = named(text_box(comment.text if comment else "", True), tr("Comment"))
        if comment:
            advice = tr("To delete the comment, erase its text and save.")
        else:
            advice = tr("A comment stays in the project, and the client does not get it.")
        advice += " " + tr("Shift+Enter starts a new line.")
        self.lay_out(self.text, label(advice, "muted", wrap=True), action=tr("Save"))
        self.text.setFocus()

    def submit(self) -> None:
        if self._comment:
            self._project.write(change_comment, self._comment.id, self.text.toPlainText())
        else:
            self._project.write(add_comment, self._segment_id, self._author, self.text.toPlainText())
