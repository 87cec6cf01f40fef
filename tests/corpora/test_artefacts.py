from spacy_paraseg.corpora.artefacts import without_artefacts
from spacy_paraseg.corpora.document import Document, Section

FOOTER = "この記事は町の広報係がお届けしています。"


def test_boilerplate_and_stray_headings_go_and_language_stays():
    common = [Document([Section(["歴史", f"{n}年に建った。{FOOTER}", FOOTER, "ありがとう。"])]) for n in range(8)]
    own = ["歴史平安時代に建った。", "歴史は古い。", "歴史的には寺だ。", "地理山が多い。"]
    *cleaned, last = without_artefacts(
        [*common, Document([Section([FOOTER])]), Document([Section(own, "寺")])], headings=["歴史"]
    )
    assert [document.paragraphs for document in cleaned] == [[f"{n}年に建った。", "ありがとう。"] for n in range(8)]
    assert last.sections == [Section(["平安時代に建った。", *own[1:]], "寺")]


def test_paragraphs_go_where_the_publisher_is_the_subject():
    document = Document([Section(["町役場では働く。", "さて、町役場に行く。", "雪だ。町役場は休む。"])])
    assert without_artefacts([document], publishers=["町役場"])[0].paragraphs == ["さて、町役場に行く。"]
