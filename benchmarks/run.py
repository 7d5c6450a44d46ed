"""Run every benchmark, printing the tables of docs/performance.md.

python benchmarks/run.py [--peer COMMAND]

The arguments go to rivers.py, whose --help says what a peer must do.
"""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    for script, *arguments in (
        ["toy_games.py"],
        ["bands.py"],
        ["stakes.py"],
        ["rivers.py", *sys.argv[1:]],
        ["preflop.py"],
        ["continuous.py"],
        ["exploits.py"],
        ["interfaces.py"],
        ["browser.py"],
    ):
        subprocess.run([sys.executable, Path(__file__).with_name(script), *arguments], check=True)
        print(flush=True)
