import warnings

import pytest

from bot.charts import canvas, render
from bot.charts.specs import RowChart


def chart(name):
    return RowChart(title=name, axis="", rows=[(name, 0.5, "50%")])


def test_without_a_chinese_font_the_labels_are_english(monkeypatch):
    monkeypatch.setattr(canvas, "chinese_font", lambda: None)
    assert render(chart("升级"), chart("Up")) == render(chart("Up"), chart("Up"))


def test_with_a_chinese_font_the_labels_are_chinese():
    if not canvas.chinese_font():
        pytest.skip("no Chinese font is installed")
    with warnings.catch_warnings(action="error"):  # Matplotlib warns of each box it draws
        assert render(chart("升级"), chart("Up")) != render(chart("Up"), chart("Up"))


@pytest.mark.parametrize("name", [r"$\frac{$", "🧙\U000f0000", "x" * 500])
def test_any_name_is_drawn_as_text_without_boxes(name):
    with warnings.catch_warnings(action="error"):
        assert render(chart(name), chart(name)).startswith(b"\x89PNG")
