"""Scoring files of translations against references."""

from pathlib import Path

from PySide6.QtWidgets import QTabWidget, QWidget

from core.errors import RedraftError
from core.localising import tr
from core.metrics.catalogue import METRICS, TEXT_METRICS
from core.progress import Progress
from core.reports.export import export_table
from core.research.score.files import ScoreFiles
from core.research.score.scoring import Scores, score_files, with_word_lists
from core.tables.sheets import Cell
from ui.widgets.boxes import FileBox, FilesBox
from ui.widgets.builders import STRETCH, Remark, choice, column, frame, named
from ui.widgets.dialog import Dialog, form
from ui.widgets.fields import LanguageField, choose_new_file
from ui.widgets.jobs import run_job
from ui.widgets.metric_fields import MetricsField, OptionsPage
from ui.widgets.value_table import ValueTable

_TEXTS = tr("A text file with one segment a line, a table, or a CoNLL-U file")
_TAGS = tr("Part-of-speech tags for POS-BLEU: one line for each segment, or a CoNLL-U file")
_TITLES = {"segment": tr("Segment"), "hyp": tr("Translation"), "ref": tr("Reference")}


class ScoreDialog(Dialog):
    stays_open = True

    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent, tr("Score Files"))
        self._scores: Scores | None = None
        self._scored_path = Path()
        self.translations, self.references = FileBox(tr("Translations"), _TEXTS), FilesBox(tr("References"))
        self.language = LanguageField(tr("Language"), language)
        self.metrics = MetricsField(list(METRICS), TEXT_METRICS)
        self.translation_tags = FileBox(tr("Tags of the translations"), _TAGS)
        self.reference_tags = FilesBox(tr("Tags of the references"))
        self._tag_column = choice(
            tr("CoNLL-U column"), {tr("The first that is filled"): None, "UPOS": "upos", "XPOS": "xpos"}
        )
        self._fields = form(
            (tr("&Translations"), self.translations),
            (tr("&References"), self.references),
            (tr("&Language"), self.language),
            (tr("&Metrics"), self.metrics),
            (tr("Tags of tra&nslations"), self.translation_tags),
            (tr("Tags of referen&ces"), self.reference_tags),
            (tr("CoNLL-&U column"), self._tag_column),
        )
        self.options = OptionsPage()
        self.corpus = ValueTable(tr("Scores of the corpus"))
        self.segments = ValueTable(tr("Scores by segment"), sortable=True)
        self.tabs = named(QTabWidget(), tr("Pages"))
        self.tabs.addTab(frame(column(self._fields, STRETCH, margin=12), "clear"), tr("&Files"))
        self.tabs.addTab(self.options, tr("&Options"))
        self.tabs.addTab(self.corpus, tr("Corpus"))
        self.tabs.addTab(self.segments, tr("Segments"))
        self.warnings = Remark()
        self.export_button = self.attempt_button(tr("&Export…"), self._export)
        self.lay_out(self.tabs, self.warnings, action=tr("&Score"), width=760, buttons=[self.export_button])
        self.resize(980, 560)
        self.metrics.boxes["pos-bleu"].toggled.connect(self._offer_tags)
        self.tabs.currentChanged.connect(self._follow_tab)
        self._offer_tags(False)
        self._show(None, [])
        self.translations.setFocus()

    def submit(self) -> None:
        self._show(None, [])
        language, names = self.language.language(), self.metrics.chosen()
        hypothesis, references = self.translations.file(), self.references.files()
        if not (language and hypothesis and references):
            raise RedraftError("Choose the translations, the references and their language.")
        if not names:
            raise RedraftError("Choose at least one metric.")
        tags = self.translation_tags.file(), self.reference_tags.files(), self._tag_column.currentData()
        files, options = ScoreFiles(hypothesis, references, *tags), self.options.options(language)
        word_lists = self.options.function_words.file(), self.options.thesaurus.file()

        def job(progress: Progress) -> Scores:
            return score_files(files, names, with_word_lists(options, *word_lists, progress), progress)

        self._scored_path = hypothesis
        self._show(*run_job(self, tr("Scoring"), job))

    def _offer_tags(self, wanted: bool) -> None:
        for field in self.translation_tags, self.reference_tags, self._tag_column:
            self._fields.setRowVisible(field, wanted)

    def _show(self, scores: Scores | None, warnings: list[str]) -> None:
        self._scores = scores
        self.warnings.say("\n".join(warnings))
        if scores is None and self._table() is not None:
            self.tabs.setCurrentIndex(0)
        for table in self.corpus, self.segments:
            self.tabs.setTabVisible(self.tabs.indexOf(table), scores is not None)
        if scores:
            self._fill(scores)
            self.tabs.setCurrentWidget(self.corpus)
            self.corpus.setFocus()
        self._follow_tab()

    def _fill(self, scores: Scores) -> None:
        totals: list[dict[str, Cell]] = [
            {
                tr("Metric"): one.title,
                tr("Score"): one.shown(one.score),
                tr("Details"): one.explanation,
                tr("Signature"): one.signature,
            }
            for one in scores.metrics
        ]
        self.corpus.show_rows(totals, list(totals[0]))
        by_name, table = {one.name: one for one in scores.metrics}, scores.segment_table()

        def title(name: str) -> str:
            kind, _, number = name.partition("_")
            return by_name[name].title if name in by_name else f"{_TITLES.get(kind, kind)} {number}".strip()

        def shown(name: str, value: Cell) -> str:
            return by_name[name].shown(float(value or 0)) if name in by_name else str(value)

        columns = table.columns[:-1]
        self.segments.values.shown = shown
        texts = columns[1 + len(by_name) :]
        self.segments.show_rows(list(table.rows), columns, title, texts, fit=len(columns) < 8)

    def _table(self) -> ValueTable | None:
        page = self.tabs.currentWidget()
        return page if isinstance(page, ValueTable) else None

    def _follow_tab(self) -> None:
        self.export_button.setEnabled(self._scores is not None and self._table() is not None)

    def _export(self) -> None:
        assert self._scores
        table = self._scores.corpus_table() if self._table() is self.corpus else self._scores.segment_table()
        proposed = self._scored_path.with_name(f"{self._scored_path.stem} {table.name}.xlsx")
        if output := choose_new_file(self, tr("Export as XLSX, CSV, TSV or JSON"), str(proposed)):
            run_job(self, tr("Exporting"), lambda _: export_table(output, table))
