import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

from spacy_paraseg import load, render, split

HOSTILE = '<script>document.title="x"</script><img src=x onerror="a">&amp;</article>と書いた。'
# Run in the page, this leaves the verdicts where --dump-dom shows them.
PROBE = """<script>
const all = selector => [...document.querySelectorAll(selector)];
document.title = [
  document.documentElement.scrollWidth <= innerWidth && all("p").every(p => p.scrollWidth <= p.clientWidth),
  new Set(all("section").map(s => getComputedStyle(s).borderLeftColor)).size,
  all(".gap").every(gap => getComputedStyle(gap, "::after").content == `"${gap.dataset.score}"`),
  performance.getEntriesByType("resource").length,
].join(" ");
</script>"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.paragraphs, self.scores, self.in_paragraph = set(), [], [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.scores += [float(value) for name, value in attributes if name == "title"]
        if tag == "p":
            self.paragraphs.append("")
            self.in_paragraph = True

    def handle_endtag(self, tag):
        self.in_paragraph &= tag != "p"

    def handle_data(self, data):
        if self.in_paragraph:
            self.paragraphs[-1] += data


def test_it_has_the_paragraphs_and_each_gaps_probability(pieces, wall):
    page = Page(render(wall))
    assert page.paragraphs == pieces(wall)
    assert page.scores == [sentence._.para_score for sentence in load()(wall)._.para_sents[1:]]


def test_near_misses_are_marked(wall):
    gaps = re.findall(r'class="gap( near)?" data-score="\d+" title="(.*?)"', render(wall))
    assert {(bool(mark), float(score) >= 0.2) for mark, score in gaps} == {(True, True), (False, False)}


def test_each_topic_has_its_keywords(articles):
    sections = render("".join(articles), topics=True).split("<section")[1:]
    assert [re.findall("<li>(.*?)</li>", section) for section in sections] == [
        topic.keywords for topic in split("".join(articles), model="hmm")
    ]


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_the_users_text_stays_text(format):
    page = Page(render(HOSTILE, format=format, topics=True, count=1))
    assert page.paragraphs == [HOSTILE]
    assert not page.tags & {"script", "img"}


def test_a_speakers_name_stays_text():
    page = Page(render('[{"start": 61, "speaker": "<img src=x>", "text": "雨だ。"}]', format="whisper"))
    assert page.paragraphs == ["01:01<img src=x>雨だ。"]


def test_jupyter_gets_the_article_and_styles_that_touch_nothing_else(wall):
    shown = render(wall)._repr_html_()
    assert not Page(shown).tags & {"html", "meta", "title"}
    assert Page(shown).paragraphs == Page(render(wall)).paragraphs
    rules = re.findall(r"([^{}]+)\{[^{}]*\}", re.search("(?s)<style>(.*)</style>", shown)[1])
    assert all(selector.strip().startswith(".paraseg") for rule in rules for selector in rule.split(","))


def test_several_documents_share_one_page(command, tmp_path):
    assert (
        command("split", "--from", "jsonl", "-o", "a.HTML", stdin='{"text": "雨だ。"}\n{"text": "雪だ。"}'.encode())[0]
        == 0
    )
    html = (tmp_path / "a.HTML").read_text("utf-8")
    assert (html.count("<!DOCTYPE html>"), Page(html).paragraphs) == (1, ["雨だ。", "雪だ。"])


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.parametrize("width", [1200, 360])
def test_in_a_browser_it_fits_and_fetches_nothing(articles, tmp_path, width):
    text = "".join(articles) + "https://example.com/" + "a" * 200 + "。" + HOSTILE
    (page := tmp_path / "page.html").write_text(
        f"{render(text, topics=True)}<style>body {{width: {width - 40}px}}</style>{PROBE}", "utf-8"
    )
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    options = [
        *(f"--{flag}" for flag in flags.split()),
        f"--window-size={width},800",
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    dom = subprocess.run(
        ["chromium", *options, page.as_uri()], capture_output=True, check=True, timeout=120
    ).stdout.decode()
    assert re.search("<title>(.*)</title>", dom)[1] == f"true {len(split(text, model='hmm'))} true 0"
