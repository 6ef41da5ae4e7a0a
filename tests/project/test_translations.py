import re
from collections import Counter

import catalogues


def fields(text):
    return set(re.findall(r"\{(\w+)", text))


def test_the_catalogue_has_every_string_and_no_other():
    assert set(catalogues.translations()) == set(catalogues.strings_in([catalogues.SOURCE]))


def test_a_translation_asks_for_no_field_that_its_text_lacks():
    for english, russian in catalogues.translations().items():
        plural = not isinstance(english, str)
        forms, allowed = (
            (russian, fields(" ".join(english))) if plural else ([russian], fields(english))
        )
        assert len(forms) == (3 if plural else 1), english
        assert all(form and fields(form) <= allowed for form in forms), english


def test_no_string_is_in_two_catalogues():
    counts = Counter(english for english, _ in catalogues.entries())
    assert [english for english, count in counts.items() if count > 1] == []
