"""The manual's window. It is a process of its own, so that it can be read beside any dialog, and so that
time spent in it counts for no segment."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QShortcut, QTextDocument
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QTextBrowser, QWidget

from core import manual
from core.errors import RedraftError
from core.files.disk import LAUNCHER
from core.localising import tr
from ui import theme
from ui.widgets.builders import button, column, frame, named, row

_USUAL_SIZE = QSize(1120, 820)
_SIDE, _BESIDE_THE_TEXT = 290, 390  # pixels
_PLACE = Qt.ItemDataRole.UserRole
_STYLE = """
    p {{ margin: 10px 0; }} li {{ margin-bottom: 5px; }} img {{ max-width: 100%; }}
    h2, h3 {{ margin-top: 22px; }} a {{ color: {0.accent}; }}
    pre {{ white-space: pre-wrap; }} pre, code, th {{ background-color: {0.hover}; }}
    table {{ border-collapse: collapse; margin: 8px 4px 8px 0; }}
    th, td {{ border: 1px solid {0.border}; padding: 4px 8px; text-align: left; }}
"""  # English


def start_manual() -> None:
    if not QProcess.startDetached(sys.executable, [str(LAUNCHER), "manual"])[0]:
        raise RedraftError("The manual could not be opened. Its pages are in {folder}.", folder=manual.FOLDER)


class ManualPages(QTextBrowser):
    def loadResource(self, kind: int, url: QUrl | str) -> object:
        if kind == QTextDocument.ResourceType.ImageResource.value:
            return self._fitted(QImage(manual.PICTURES / QUrl(url).fileName()))
        return manual.page(Path(QUrl(url).toLocalFile()).relative_to(manual.FOLDER).as_posix()).html

    def _fitted(self, picture: QImage) -> QImage:
        """Qt would shrink a wide picture by dropping pixels, which makes its text unreadable."""
        room, ratio = self.window().width() - _BESIDE_THE_TEXT, self.devicePixelRatio()
        width = round(min(picture.width(), room) * ratio)
        fitted = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        fitted.setDevicePixelRatio(ratio)
        return fitted

    def go_to(self, url: QUrl) -> None:
        url = self.source().resolved(url)
        if any(Path(url.toLocalFile()) == manual.FOLDER / page.name for page in manual.pages()):
            self.setSource(url, QTextDocument.ResourceType.HtmlResource)
        else:  # such as a file of the demo
            QDesktopServices.openUrl(url)


class ManualWindow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(tr("Manual – Redraft"))
        self.query = named(QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True), tr("Search"))
        self.contents = named(QListWidget(), tr("Pages"))
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages = named(ManualPages(openLinks=False), tr("Manual"))
        self.pages.document().setDefaultStyleSheet(_STYLE.format(theme.current()))
        self.pages.document().setDocumentMargin(24)
        self.pages.zoomIn()
        self.back = button(tr("&Back"), self.pages.backward)
        side = frame(column(row(self.query, self.back), self.contents))
        side.setFixedWidth(_SIDE)
        self.setLayout(row(side, self.pages, margin=10))
        theme.set_up_window(self, _USUAL_SIZE)

        self.pages.anchorClicked.connect(self.pages.go_to)
        self.pages.backwardAvailable.connect(self.back.setEnabled)
        self.pages.sourceChanged.connect(self._mark_page)
        self.query.textChanged.connect(self._list)
        self.query.returnPressed.connect(self._go_to_first)
        self.contents.currentItemChanged.connect(self._follow)
        QShortcut(QKeySequence("Ctrl+F"), self, self.query.setFocus)
        for keys in "Esc", "Ctrl+W":
            QShortcut(QKeySequence(keys), self, self.close)
        self._list("")
        self.pages.go_to(_address(manual.FIRST_PAGE))
        self.pages.setFocus()

    def _list(self, query: str) -> None:
        self.contents.clear()
        if query.strip():
            for page, heading in manual.search(query):
                titles = dict.fromkeys((page.title, heading.title))
                self._add(" › ".join(titles), _address(page.name, heading.anchor))
            if not self.contents.count():
                self._add(tr("No section has all these words."), None)
            return
        parts = {"guide": tr("For translators"), "research": tr("For researchers")}
        parts["developers"] = tr("For developers")
        for page in manual.pages():
            if part := parts.pop(page.name.partition("/")[0], None):
                self._add(part, None)
            self._add(page.title, _address(page.name))
        self._mark_page(self.pages.source())

    def _add(self, title: str, place: QUrl | None) -> None:
        item = QListWidgetItem(title, self.contents)
        item.setData(_PLACE, place)
        if place is None:
            font = item.font()
            font.setBold(True)
            item.setFont(font)
            item.setFlags(Qt.ItemFlag.NoItemFlags)

    def _follow(self, item: QListWidgetItem | None) -> None:
        if item and item.data(_PLACE):
            self.pages.go_to(item.data(_PLACE))

    def _go_to_first(self) -> None:
        self.contents.setCurrentRow(0)
        self.contents.setFocus()

    def _mark_page(self, shown: QUrl) -> None:
        for item in map(self.contents.item, range(self.contents.count())):
            if item.data(_PLACE) == QUrl.fromLocalFile(shown.toLocalFile()):
                self.contents.blockSignals(True)
                self.contents.setCurrentItem(item)
                self.contents.blockSignals(False)


def _address(page: str, anchor: str = "") -> QUrl:
    url = QUrl.fromLocalFile(manual.FOLDER / page)
    if anchor:
        url.setFragment(anchor)
    return url
