import subprocess
import sys


def test_the_command_line_loads_nothing_heavy_before_it_knows_its_subcommand():
    """NumPy above all, since its number of threads can only be limited before it loads."""
    program = "import sys, bot.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "bot.cli" in loaded
    heavy = {"aiohttp", "discord", "matplotlib", "numpy", "pydantic", "sqlalchemy", "telegram"}
    assert not loaded & heavy
