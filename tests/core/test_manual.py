from urllib.parse import unquote

from core import manual


def test_the_contents_name_every_page():
    files = {path.relative_to(manual.FOLDER).as_posix() for path in manual.FOLDER.rglob("*.md")}
    assert {page.name for page in manual.pages()} == files


def test_every_link_leads_to_its_file_and_heading():
    broken = []
    for page in *manual.pages(), manual.page("../README.md"), manual.page("../CHANGELOG.md"):
        own = (manual.FOLDER / page.name).resolve()
        for link in page.links:
            name, _, anchor = unquote(link).partition("#")
            path = (own.parent / name).resolve() if name else own
            is_there = path.exists() and (not anchor or f'id="{anchor}"' in manual.page(str(path)).html)
            if not (is_there or link.startswith("https://")):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_a_search_needs_every_word_and_puts_headings_first():
    page, heading = manual.search("hter")[0]
    assert (page.name, heading.title) == ("guide/glossary.md", "HTER")
    assert len(manual.search("HTER")) > len(manual.search("hter  targeted")) > 0
    assert manual.search("pause")[0][1].title == "Recording and pausing"
    assert manual.search("hter zqzq") == []
