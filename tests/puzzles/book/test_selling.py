"""What an author needs: lessons, front matter, hints and a cover."""

import io
import re

import pypdf
import pytest

from puzzles import Deduction
from puzzles.book import Volume, lessons

MARKUP = '#panic() $x$ *b* <d> \\ "f"'


@pytest.fixture(scope="module")
def book(make):
    return make(
        title=MARKUP,
        author="Anonymous",
        paper="7x10",
        count=2,
        hints=True,
        made_with=False,
        copyright="All rights reserved.",
        isbn="978-0-306-40615-7",
        introduction="One.\n\nTwo.",
        about_author="Nobody knows.",
        blurb=MARKUP + " Buy it.",
        chapter=[
            {"marks": "cages"},
            {"figure": "star 6", "level": "medium"},
            {"kind": "algebra", "order": 3, "numbers": "positive"},
            {"kind": "mend"},
        ],
    )


@pytest.fixture(scope="module")
def interior(book):
    return book.typeset().pdf


def test_the_parts_come_in_their_order(interior, texts):
    pages = texts(interior)
    assert "All rights reserved. ISBN 978-0-306-40615-7" in pages[1]
    body = " ".join(pages[3:])
    places = [body.index(x) for x in ("One. Two.", "is its id", "First hints", "Answers", "Nobody")]
    assert places == sorted(places)
    assert "Made with" not in " ".join(pages)


def test_an_interior_has_no_bookmarks_and_no_annotations(interior):
    reader = pypdf.PdfReader(io.BytesIO(interior))
    assert reader.outline == []
    assert not any(page.get("/Annots") for page in reader.pages)


def test_each_chapter_teaches_its_own(interior, texts):
    body = " ".join(texts(interior)[3:]).split("First hints")[0]
    cages, stars, algebra, mending = re.split(r"(?i)chapter \d", body)[1:]
    assert all("An example" in chapter for chapter in (cages, stars, algebra, mending))
    assert ["in a cage add up" in x for x in (cages, stars)] == [True, False]
    assert "The line from" in stars
    assert ["An equation." in x for x in (algebra, mending)] == [True, False]
    assert "The wrong lines." in mending


def test_every_deduction_has_a_name():
    assert set(lessons._NAMES) == set(Deduction)


def test_a_hint_gives_no_number_and_an_answer_gives_the_letter(book, interior, texts):
    hints, answers = " ".join(texts(interior)[3:]).split("First hints", 1)[1].split("Answers", 1)
    assert re.findall(r"(\d+) Look at", hints)[0] == "1"
    assert hints.count("Look at") >= len(book.puzzles)
    assert "=" not in hints
    ((letter, value),) = book.puzzles[4].unknowns.items()
    assert f"5 {letter} = {value}" in answers


@pytest.mark.parametrize(("pages", "titles"), [(79, 3), (80, 4), (400, 4)])
def test_a_cover_wraps_round_its_pages(book, texts, pages, titles):
    cover = book.cover(Volume(b"", pages))
    (sheet,) = pypdf.PdfReader(io.BytesIO(cover)).pages
    inches = [float(x) / 72 for x in (sheet.mediabox.width, sheet.mediabox.height)]
    assert inches == pytest.approx([14.25 + 0.002252 * pages, 10.25], abs=1e-3)
    assert "".join(texts(cover)[0].split()).count("".join(MARKUP.split())) == titles


def test_the_author_is_told_when_ids_are_left_out(make, texts):
    book = make(order=3, count=9, per_page=9, paper="a5", worksheet=True)
    volume = book.typeset()
    assert book.puzzles[0].id not in " ".join(texts(volume.pdf))
    assert "ids of puzzles 1–9" in book.remarks(volume)[0]
