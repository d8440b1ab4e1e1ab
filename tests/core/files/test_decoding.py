from pathlib import Path

import pytest

from core.errors import RedraftError
from core.files.decoding import decode
from core.text.languages import language
from tests.support.projects import pick, write, write_table

FRENCH = "Déjà vu"


@pytest.mark.parametrize(
    ("text", "encoding", "code"),
    [
        *((text, "cp1252", "fr") for text in (FRENCH, "Arrêtez.", "Où ?", "Ça", "5 €", "É", "L’été, cœur")),
        ("Le bébé a déjà été très content à Noël.", "mac-roman", "fr"),
        ("Acció à", "cp1252", "ca"),
        ("Żółć", "cp1250", "pl"),
        ("Čaša", "cp1250", "sr-Latn"),
        ("Привет", "koi8-r", "ru"),
        ("Сайн байна уу", "cp1251", "mn"),
        ("日本語", "cp932", "ja"),
        ("नमस्ते", "utf-16", "hi"),
        ("Привет", "utf-8", "fr"),
    ],
)
def test_a_few_words_are_read_in_an_encoding_of_their_language(text, encoding, code):
    assert decode(text.encode(encoding), Path("a"), languages=[language(code)])[0] == text


def test_a_file_in_no_encoding_of_its_language_needs_it_named():
    with pytest.raises(RedraftError, match="Name its encoding"):
        decode("Café au lait".encode("cp1252"), Path("a"), languages=[language("hi")])


def test_a_source_and_its_mt_each_go_by_their_own_language(redraft):
    source, mt = write("s.txt", FRENCH, "cp1252"), write("mt.txt", "Дежавю", "cp1251")
    redraft("new", "p", source, "--mt", mt, "--from", "fr", "--to", "ru")
    assert pick(redraft.json("report", "p")[0], "source mt") == (FRENCH, "Дежавю")
    redraft("new", "back", mt, "--mt", source, "--from", "ru", "--to", "fr")
    assert pick(redraft.json("report", "back")[0], "source mt") == ("Дежавю", FRENCH)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "src\n{}\n"),
        ("a.po", 'msgid "{}"\nmsgstr ""\n'),
        ("a.xlf", "<xliff><file><trans-unit><source>{}</source></trans-unit></file></xliff>"),
    ],
)
def test_documents_go_by_the_languages(redraft, name, content):
    redraft("new", "p", write(name, content.format("Arrêtez"), "cp1252"), "--from", "fr", "--to", "en")
    assert redraft.json("report", "p")[0]["source"] == "Arrêtez"


def test_memories_and_glossaries_go_by_the_languages(redraft):
    table = write("a.csv", "en,fr\nStop,Arrêtez\n", "cp1252")
    source = write_table("s.csv", ["source"], [["Stop"]])
    redraft("new", "p", source, "--tm", table, "--terms", table, "--from", "en", "--to", "fr")
    assert redraft.json("report", "p")[0]["target"] == "Arrêtez"
    assert redraft.json("terms", "list", "p")[0]["target"] == "Arrêtez"


def test_files_to_score_go_by_their_language(redraft):
    hypothesis, reference = write("hyp.txt", FRENCH, "cp1252"), write("ref.txt", FRENCH)
    assert redraft.json("score", "--hyp", hypothesis, "--ref", reference, "--lang", "fr")["ter"]["score"] == 0
