"""The shape of the package: what a wheel holds, and which way imports run."""

import ast
import subprocess
import sys
import zipfile
from graphlib import TopologicalSorter
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src"
# Each part may import only from itself and from those before it.
LAYERS = [
    *("errors", "limits", "progress", "files", "text", "catalogue", "model", "notation"),
    *("solvers", "study", "results plots", "web", "cli", "__main__"),
]


def imports():
    """Each module's imports from the package, wherever in the module they stand."""
    paths = {".".join(path.relative_to(SOURCE).with_suffix("").parts): path for path in SOURCE.rglob("*.py")}
    paths = {name.removesuffix(".__init__"): path for name, path in paths.items() if name != "akq.__init__"}
    graph = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for alias in node.names if isinstance(node, ast.ImportFrom) else []:
                graph[name].update(
                    [each for each in (f"{node.module}.{alias.name}", node.module) if each in paths][:1]
                )
    return graph


def test_imports_run_one_way():
    graph = imports()
    TopologicalSorter(graph).prepare()  # raises on a circle
    level = {part: i for i, parts in enumerate(LAYERS) for part in parts.split()}
    upward = [(a, b) for a in graph for b in graph[a] if level[b.split(".")[1]] > level[a.split(".")[1]]]
    assert upward == []


def test_a_built_wheel_runs_outside_the_checkout(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    code = "import akq; akq.page('kuhn', 'page.html'); print(akq.solve().value, akq.__file__)"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.startswith(f"1/36 {tmp_path}"), done.stderr
