from core.localising import tr, tr_n
from core.project.listings import comments_table
from core.store.comments import Comment, read_comments
from ui.editor.controller import EditorController
from ui.editor.dialogs.comment import CommentDialog
from ui.editor.drawer.base import SEGMENT_NUMBER, Tab
from ui.widgets.builders import button
from ui.widgets.fields import save_table
from ui.widgets.list_table import ListColumn, ListTable
from ui.widgets.rich_text import muted_html, text_html

_CLIENT = tr("The client’s file")


class CommentsTab(Tab):
    title = tr("Comments")

    def __init__(self, controller: EditorController) -> None:
        super().__init__(controller)
        columns: list[ListColumn[Comment]] = [
            ListColumn("#", lambda one: muted_html(str(one.segment_id)), SEGMENT_NUMBER),
            ListColumn(tr("Comment"), lambda one: text_html(one.text)),
            ListColumn(tr("By"), lambda one: muted_html(one.author or _CLIENT), _CLIENT),
        ]
        self.table = ListTable(tr("Comments"), columns)
        self._buttons = (
            button(tr("Edit…"), lambda: self._edit(self.table.current)),
            button(tr("Export…"), self._export),
        )
        self.lay_out(self.status, *self._buttons)
        self.table.chosen.connect(lambda one: controller.go_to_id(one.segment_id))
        self.table.removal_wanted.connect(self._edit)

    def refresh(self) -> None:
        def show(comments: list[Comment]) -> None:
            self.table.show_rows(comments, keep_place=True)
            self.table.empty_text = tr("Segment → Add Comment writes one on the segment that you are in.")
            count = tr_n("{count:,} comment.", "{count:,} comments.", len(comments))
            self.status.setText(
                " ".join([count, *([tr("Press Enter on one to go to its segment.")] if comments else [])])
            )
            for one in self._buttons:
                one.setEnabled(bool(comments))

        self.load(lambda _: self.project.read(read_comments), show)

    def _edit(self, comment: Comment | None) -> None:
        if comment is None:
            return
        if comment.written_at is None:
            self.status.setText(tr("This note came with the client’s file, so it cannot be changed."))
        elif CommentDialog(self, self.project, comment.segment_id, comment.author or "", comment).run():
            self.refresh()
            self.controller.aids.refresh()

    def _export(self) -> None:
        self.controller.attempt(
            lambda: save_table(self, self.project.path, self.project.read(comments_table))
        )
