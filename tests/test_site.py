"""What `akq page --all` writes, read as a crawler or a forum would read it."""

import html
import re

import pytest
from matplotlib.image import imread
from packed import unpacked

import akq
from akq.web.lesson.course import course

HOME = "https://example.org/poker/"
CHAPTERS = {chapter.name: chapter for chapter in course()}
OTHERS = [name for name in akq.games() if name not in CHAPTERS]


def source(site, name):
    return (site / f"{name}.html").read_text(encoding="utf-8")


def tags(text):
    found = re.findall(r'<meta (?:name|property)="(.*?)" content="(.*?)">', text)
    return {name: html.unescape(content) for name, content in found}


def test_the_index_lists_the_chapters_in_order_and_then_the_other_games(site):
    assert re.findall(r'<h3><a href="(.*?)\.html"', source(site, "index")) == [*CHAPTERS, *OTHERS]


@pytest.mark.parametrize("names", [list(CHAPTERS), OTHERS], ids=["chapters", "games"])
def test_each_page_is_small_and_leads_to_the_next(site, names):
    for name, following in zip(names, [*names[1:], None], strict=True):
        text = source(site, name)
        assert re.findall(r'rel="next" href="(.*?)\.html"', text) == ([following] if following else [])
        assert len(text.encode()) < 500_000


def test_a_link_to_a_chapter_previews_its_title_its_sentence_and_an_image(site):
    for name, chapter in CHAPTERS.items():
        found = tags(source(site, name))
        assert found["og:title"] == found["twitter:title"] == chapter.title
        assert found["og:description"] == found["twitter:description"] == chapter.about != ""
        assert found["og:url"] == f"{HOME}{name}.html"
        assert imread(site / found["og:image"].removeprefix(HOME)).shape[:2] == (630, 1200)
    assert tags(source(site, "index"))["og:url"] == HOME


def test_a_page_with_no_address_claims_no_image(tmp_path):
    found = tags(akq.page("one-card", tmp_path / "page.html").read_text(encoding="utf-8"))
    assert (found["og:title"], found["twitter:card"]) == ("One-card poker", "summary")
    assert not found.keys() & {"og:url", "og:image"}


def words_of(screen):
    yield from (screen.get(key) or "" for key in ("title", "lead", "body", "ask", "rule"))
    yield from (text for key in ("more", "rules", "moral") for text in screen.get(key, []))
    yield from (option.get(key, "") for option in screen.get("options", []) for key in ("label", "reply"))
    yield from (term["text"] for term in screen["terms"])
    frames = [] if screen["kind"] == "slide" else screen.get("frames", [])
    yield from (frame["say"] for frame in frames)
    yield from (
        part[key]["alt"] for part in (screen, *frames) for key in ("picture", "reveal") if part.get(key)
    )


@pytest.mark.parametrize("name", [*CHAPTERS, "von-neumann"])
def test_all_of_a_lessons_words_are_in_its_html(site, name):
    text = html.unescape(source(site, name))
    screens = [screen for screen in unpacked(site / f"{name}.html")["lesson"] if not screen.get("extra")]
    assert screens
    assert [said for screen in screens for said in words_of(screen) if said not in text] == []
