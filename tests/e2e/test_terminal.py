import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.standins.process import ODDSBOT, environment

ROOT = Path(__file__).parent.parent.parent


def run(folder, *arguments, typed="", command=(ODDSBOT,), **settings):
    variables = environment(folder, **settings)
    return subprocess.run(
        [*command, *arguments],
        input=typed,
        env=variables,
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def test_ask_says_by_its_status_whether_it_answered(tmp_path):
    first, second = (run(tmp_path, "ask", "--json", "--seed", "4", "roll 9d20") for _ in range(2))
    assert (first.returncode, first.stdout) == (0, second.stdout)
    assert set(json.loads(first.stdout)) == {"ok", "text", "files", "buttons", "data"}
    assert run(tmp_path, "ask", "roll 2d6+").returncode == 1
    assert run(tmp_path, "ask", "--file", "missing.csv", "roll").returncode == 1
    assert "█" in run(tmp_path, "ask", "--out", "charts", "odds", "-1d6").stdout
    assert (tmp_path / "charts" / "odds.png").exists()


def test_every_line_gets_one_line_of_json(tmp_path):
    lines = [
        "",
        ":as Ana",
        ":press Nothing",
        ":bogus",
        "nonsense",
        "roll d1 # a\u2028b\x1b[2J",
        ":press 再掷一次",
        "x" * 2000,
    ]
    done = run(tmp_path, "chat", "--json", "--lang", "zh", typed="\n".join(lines))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["ok"] for each in replies] == [False, True, False, False, False, True, True, False]
    assert replies[6]["text"].startswith("Ana 掷 1d1")
    assert "\x1b" not in replies[5]["text"]


def test_a_bad_setting_is_named(tmp_path):
    done = run(tmp_path, "ask", "roll", ODDSBOT_WORKERS="many")
    assert (done.returncode, done.stderr.startswith("ODDSBOT_WORKERS:")) == (2, True)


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
