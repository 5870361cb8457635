import pytest

from grammar.promotion.names import mentions, name_key, without

KEYS = [name_key(name) for name in ("乐乐", "小乐乐", "一一", "Will", "Ann")]


@pytest.mark.parametrize(
    ("text", "keys", "rest"),
    [
        ("樂樂又贏了", ["乐乐"], "又贏了"),
        ("我家小乐乐：3-1", ["小乐乐"], "我家 ：3-1"),
        ("一一一胜一负", ["一一"], "一胜一负"),
        ("ANN's 3-1", ["ann"], "3-1"),
        ("Annie 3-1", [], "Annie 3-1"),
        ("Will he pass 5of7", [], "Will he pass 5of7"),
        ("朵朵输给了乐乐", [], "朵朵输给了"),
        ("Will beat Ann", ["will"], "beat"),
    ],
)
def test_a_name_is_found_where_it_means_that_child(text, keys, rest):
    found = mentions(text, KEYS)
    assert [mention.key for mention in found if not mention.is_opponent] == keys
    assert without(text, found) == rest
