from core.project import suggestion_sources
from core.store.suggestions import Origin, Suggestion
from tests.support.projects import pick, report


class Capitals(suggestion_sources.SuggestionSource):
    def seek(self, project, segment, progress):
        return [Suggestion(Origin.MT, "capitals", segment.source.upper())]


def test_a_further_source_is_listed_applied_and_logged(user, monkeypatch):
    monkeypatch.setattr("ui.editor.background.suggestions.SOURCES", [*suggestion_sources.SOURCES, Capitals()])
    user.open([("Dig here.", "Grab hier.")])
    assert [one.text for one in user.controller.offers.listed] == ["Grab hier.", "DIG HERE."]
    user.press("Ctrl+2")
    user.press("Ctrl+Return")
    assert pick(report(user.window.workspace.path)[0], "target engine hter") == ("DIG HERE.", "capitals", 0)
