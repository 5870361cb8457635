import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

from tests.standins.process import run

ROOT = Path(__file__).parent.parent.parent


class Exchange(NamedTuple):
    typed: str
    ok: bool
    start: str  # of the reply


def test_ask_says_by_its_status_whether_it_answered(tmp_path):
    first, second = (run(tmp_path, "ask", "--json", "--seed", "4", "roll 9d20") for _ in range(2))
    assert (first.returncode, first.stdout) == (0, second.stdout)
    assert set(json.loads(first.stdout)) == {"ok", "text", "files", "buttons", "data"}
    unfinished = run(tmp_path, "ask", "roll 2d6+")
    assert unfinished.returncode == 1
    assert "2d6+▸" in unfinished.stdout
    unreadable = run(tmp_path, "ask", "--file", "missing.csv", "roll")
    assert unreadable.returncode == 1
    assert "I cannot read missing.csv" in unreadable.stdout
    assert "█" in run(tmp_path, "ask", "--out", "charts", "odds", "-1d6").stdout
    assert (tmp_path / "charts" / "odds.png").exists()


def test_every_line_gets_one_line_of_json(tmp_path):
    exchanges = [
        Exchange("", ok=False, start="请输入命令"),
        Exchange(":as Ana", ok=True, start="现在"),
        Exchange(":press Nothing", ok=False, start="没有“Nothing”这个按钮"),
        Exchange(":bogus", ok=False, start="终端支持"),
        Exchange("nonsense", ok=False, start="没有“nonsense”这个命令"),
        Exchange("roll d1 # a\u2028b\x1b[2J", ok=True, start="Ana 掷 a b [2J，1d1"),
        Exchange(":press 再掷一次", ok=True, start="Ana 掷 a b [2J，1d1"),
        Exchange("x" * 2000, ok=False, start=f"没有“{'x' * 40}”这个命令"),
    ]
    typed = "\n".join(exchange.typed for exchange in exchanges)
    done = run(tmp_path, "chat", "--json", "--lang", "zh", typed=typed)
    for exchange, line in zip(exchanges, done.stdout.splitlines(), strict=True):
        reply = json.loads(line)
        assert reply["ok"] is exchange.ok
        assert reply["text"].startswith(exchange.start)
        assert "\x1b" not in reply["text"]


def test_lang_zh_hant_answers_in_traditional_chinese_whatever_is_typed(tmp_path):
    typed = "roll d1\n:press 再擲一次\npromote 7局5胜\n:press Nothing"
    done = run(tmp_path, "chat", "--json", "--lang", "zh-hant", typed=typed)
    roll, again, card, refusal = map(json.loads, done.stdout.splitlines())
    assert roll["text"].startswith("Player 擲 1d1")
    assert again["buttons"] == ["再擲一次", "機率"]
    assert card["text"].startswith("7盤5勝：22.7%")
    assert refusal["text"].startswith("沒有「Nothing」這個按鈕")


def test_a_bad_setting_is_named(tmp_path):
    done = run(tmp_path, "ask", "roll", ODDSBOT_WORKERS="many")
    assert done.returncode == 2
    assert done.stderr.startswith("ODDSBOT_WORKERS:")


def test_the_wheel_holds_all_that_the_bot_reads(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    program = "import bot.cli; print(bot.__file__); bot.cli.main()"
    for message, expected in (("roll 2d20kh1", "[Again]"), ("promote 7局5胜", "精确计算")):
        done = run(
            tmp_path,
            "ask",
            message,
            command=(sys.executable, "-c", program),
            PYTHONPATH=os.fspath(tmp_path / "site"),
        )
        assert done.stdout.startswith(str(tmp_path))
        assert expected in done.stdout
