"""The shape of the package: what a wheel holds, and which way imports run."""

import ast
import re
import subprocess
import sys
import zipfile
from graphlib import TopologicalSorter
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src"
# Each part may import only from itself and from those before it.
QUESTIONS = [
    "frozen",
    "game",
    "nested",
    "focus",
    "reads",
    "solve",
    "sweep",
    "explain",
    "grade",
    "exploit",
    "simulate",
    "practice",
]
LAYERS = [
    *(
        "errors",
        "limits",
        "progress",
        "files",
        "catalogue",
        "model",
        "notation",
        "solvers",
        "analysis",
        "display",
    ),
    *(f"questions.{name}" for name in QUESTIONS),
    *("web", "cli", "__main__"),
]


def module_name(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in SOURCE.rglob("*.py")}


def imported_by(path):
    """The package's modules that a file imports, wherever in the file that stands."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                if inner in MODULES:
                    yield inner
                elif node.module in MODULES and alias.name != "__version__":
                    yield node.module


def level(module):
    """`akq` itself offers the questions and the page to users, so it stands just below the command."""
    if module == "akq":
        return LAYERS.index("cli") - 0.5
    if module == "akq.questions":
        return LAYERS.index(f"questions.{QUESTIONS[0]}")
    [found] = [at for at, layer in enumerate(LAYERS) if f"{module}.".startswith(f"akq.{layer}.")]
    return found


def test_imports_run_one_way():
    graph = {module: set(imported_by(path)) for module, path in MODULES.items()}
    TopologicalSorter(graph).prepare()  # raises on a circle
    upward = [(module, each) for module in graph for each in graph[module] if level(each) > level(module)]
    assert upward == []


def test_a_library_that_browsers_lack_is_imported_by_its_back_end_alone():
    back_ends = {"gmpy2": ["akq.model.numbers"], "highspy": ["akq.solvers.lp.highs_native"]}
    for library, allowed in back_ends.items():
        importing = re.compile(rf"^ *(from|import) {library}\b", re.MULTILINE)
        found = [module for module, path in MODULES.items() if importing.search(path.read_text("utf-8"))]
        assert found == allowed


def test_a_built_wheel_runs_outside_the_checkout(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    code = "import akq; akq.page('kuhn', 'page.html'); print(akq.solve().value, akq.__file__)"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.startswith(f"1/36 {tmp_path}"), done.stderr
