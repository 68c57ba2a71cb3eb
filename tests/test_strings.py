import re
from string import Formatter

import pytest

from bunya.locales import ARABIC, _, isolate, ngettext, speaking
from tools import strings

WANTED = strings.wanted()
FILES = {path: strings.translations(path) for path in strings.catalogs()}


def placeholders(text):
    return {name for _literal, name, _spec, _conversion in Formatter().parse(text) if name}


def test_every_file_belongs_to_the_source():
    assert FILES.keys() == WANTED.keys()


@pytest.mark.parametrize("catalog", WANTED, ids=lambda path: path.parent.name)
def test_every_message_is_translated_with_its_placeholders(catalog):
    assert FILES[catalog].keys() == set(WANTED[catalog]), "run `make strings`"
    for english, arabic in FILES[catalog].items():
        if isinstance(english, str):
            assert ARABIC.search(arabic) or (
                arabic and not re.search("[a-z]{3}", re.sub(r"\{\w+\}", "", arabic))
            ), english
            assert placeholders(arabic) == placeholders(english), english
        else:
            assert len(arabic) == 6
            for form in arabic:
                assert ARABIC.search(form), english
                assert placeholders(form) | {"n"} == placeholders(english[1]) | {"n"}, english


def test_a_message_has_one_translation():
    seen = {}
    for messages in FILES.values():
        for english, arabic in messages.items():
            assert seen.setdefault(english, arabic) == arabic, english


@pytest.mark.parametrize(
    "formula",
    [
        "−46.633131",
        "7 + 3",
        "K = 2",
        "12/18",
        "Beta(2, 2)",
        "1.20×10⁻⁹",
        "θ₁",
        "10,000",
        "k-means++",
        "<1%",
        "7 + 3 + … + 1",
    ],
)
def test_a_formula_in_arabic_is_one_left_to_right_run(formula):
    assert isolate(f"القيمة {formula}. ثم").replace("\u00a0", " ") == f"القيمة \u2066{formula}\u2069. ثم"


def test_a_short_formula_in_arabic_stays_on_one_line():
    assert "N\u00a0−\u00a01" in isolate(isolate("اقسم على N − 1 هنا"))


def test_a_readers_braces_are_not_placeholders():
    with speaking("ar"):
        assert "{0}" in _("Found “{found}”.", found="{0}")


def test_english_plurals():
    assert [ngettext("{n} row", "{n} rows", n) for n in (1, 2000)] == ["1 row", "2,000 rows"]
