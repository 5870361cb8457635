import re
from string import Formatter

from tests import catalogue


def test_the_chinese_catalogue_is_complete_and_keeps_every_value():
    def shape(message):
        names = {name for _, name, _, _ in Formatter().parse(message) if name}
        return names, len(re.findall(r"\*\*", message)), message.count("`")

    translations = catalogue.translations()
    assert set(translations) == set(catalogue.messages()), "run: make catalogue"
    for message, translation in translations.items():
        assert translation, message
        assert shape(translation) == shape(message), message
