"""Make small random changes to the rules, and count those that no test notices. Needs `fork`.

    python benchmarks/mutations.py [-n 300] [--seed 1] [--seconds 6] [TESTS...]

In a temporary copy, each chosen expression becomes `changed if on(number) else original`. One run
with every change off shows which tests reach which. Then each change is turned on in a forked
process, which runs those tests, the quickest first, until one fails or hangs or the seconds are
spent. A change that no test reaches survives.
"""

import argparse
import ast
import copy
import hashlib
import importlib
import io
import json
import multiprocessing
import os
import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parent.parent
RULES = Path("src/tussle/rules")
FOLDERS = "core dnd35 pf1 dnd4 start features spells analysis quick library random_play"
SWAPS: dict[type, type] = {
    one: other
    for pair in [
        (ast.Lt, ast.LtE),
        (ast.Gt, ast.GtE),
        (ast.Eq, ast.NotEq),
        (ast.Is, ast.IsNot),
        (ast.In, ast.NotIn),
        (ast.And, ast.Or),
        (ast.Add, ast.Sub),
    ]
    for one, other in (pair, pair[::-1])
}
NOT_RULES = {"annotation", "returns", "decorator_list", "pattern"}
SWITCH = """
import os

active = int(os.environ.get("MUTANT", -1))
reached = set()


def on(number):
    reached.add(number)
    return number == active
"""
MEMORY = 4 << 30


@dataclass
class Mutant:
    path: Path
    node: ast.expr
    changed: ast.expr
    in_function: bool
    identity: str  # holds no line number, so that a seed keeps its sample as the source changes

    def __str__(self) -> str:
        place = f"{self.path.relative_to(RULES)}:{self.node.lineno}"
        return f"{place}: {ast.unparse(self.node)}  ->  {ast.unparse(self.changed)}"


def change(node: ast.AST) -> ast.expr | None:
    match node:
        case ast.Constant(value=bool(value)):
            return ast.Constant(not value)
        case ast.Constant(value=int(value)):
            return ast.Constant(value + 1)
        case ast.UnaryOp(op=ast.Not()):
            return ast.Call(ast.Name("bool"), [node.operand], [])
        case ast.Compare(ops=[first, *rest]):
            return ast.Compare(node.left, [SWAPS[type(first)](), *rest], node.comparators)
        case ast.BoolOp():
            return ast.BoolOp(SWAPS[type(node.op)](), node.values)
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return ast.BinOp(node.left, SWAPS[type(node.op)](), node.right)
    return None


def mutants_under(node: ast.AST, path: Path, scope: str, in_function: bool) -> Iterator[Mutant]:
    if isinstance(node, ast.expr) and (changed := change(node)):
        identity = f"{path.as_posix()} {scope} {node.col_offset} {ast.unparse(node)}"
        yield Mutant(path, node, changed, in_function, identity)
    if isinstance(node, ast.stmt):
        scope = f"{scope} {ast.unparse(node).splitlines()[0]}"
    for field, value in ast.iter_fields(node):
        inside = in_function or (isinstance(node, ast.FunctionDef) and field == "body")
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in NOT_RULES:
                yield from mutants_under(child, path, scope, inside)


def is_on(number: int) -> ast.expr:
    return ast.parse(f"__import__('tussle.mutant').mutant.on({number})", mode="eval").body


class Switches(ast.NodeTransformer):
    """Puts a module's mutants behind their switches."""

    def __init__(self, mutants: dict[int, Mutant]) -> None:
        self.at = {id(m.node): (n, copy.deepcopy(m.changed)) for n, m in mutants.items()}
        self.at_import = [n for n, m in mutants.items() if not m.in_function]

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, ast.FunctionDef):
            # What is worked out at import counts as reached by any call into its module.
            node.body[:0] = [ast.Expr(is_on(number)) for number in self.at_import]
        if isinstance(node, ast.expr) and id(node) in self.at:
            number, changed = self.at[id(node)]
            return ast.IfExp(is_on(number), changed, node)
        return node


def plant(count: int, seed: int) -> list[str]:
    """Write the sample into the current folder's rules, and describe each of its mutants."""
    trees = {path: ast.parse(path.read_bytes()) for path in sorted(RULES.rglob("*.py"))}
    every = [m for path, tree in trees.items() for m in mutants_under(tree, path, "", False)]
    every.sort(key=lambda m: hashlib.sha256(f"{seed} {m.identity}".encode()).digest())
    sample = every[:count]
    described = [str(mutant) for mutant in sample]
    for path in {mutant.path for mutant in sample}:
        switches = Switches({n: m for n, m in enumerate(sample) if m.path == path})
        path.write_text(ast.unparse(switches.visit(trees[path])), encoding="utf-8")
    (RULES.parent / "mutant.py").write_text(SWITCH, encoding="utf-8")
    print(f"{len(sample)} of {len(every)} possible changes", flush=True)
    return described


def succeeds(work: Callable[[], object], seconds: float | None = None) -> bool:
    """Whether the work comes true in a forked process, within that much processor time."""

    def child() -> None:
        if seconds is not None:
            resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        os._exit(0 if work() else 1)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    return process.exitcode == 0


def collected(paths: list[str], work: Callable[[pytest.Session], object]) -> bool:
    """Collect the tests, and do the work in place of running them."""
    results = []

    class Loop:
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            results.append(not session.testsfailed and work(session))
            return True

    with redirect_stdout(io.StringIO()):
        pytest.main([*paths, "--tb=no", "-p", "no:cacheprovider"], plugins=[Loop()])
    return any(results)


def passes(item: pytest.Item) -> bool:
    before = item.session.testsfailed
    item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
    return item.session.testsfailed == before


def switch() -> Any:
    return importlib.import_module("tussle.mutant")


def survey(session: pytest.Session) -> bool:
    """Record what the imports reach, and each test's time and what it reaches."""
    reached = switch().reached
    found: dict[str, Any] = {"at import": list(reached), "tests": [], "failing": []}
    for item in session.items:
        reached.clear()
        began = time.process_time()
        if passes(item):
            found["tests"].append((time.process_time() - began, item.nodeid, list(reached)))
        else:
            found["failing"].append(item.nodeid)
    Path("survey.json").write_text(json.dumps(found), encoding="utf-8")
    return True


class Trial:
    """One mutant, against the quickest of the tests that reach it."""

    def __init__(self, number: int, name: str, found: dict[str, Any], seconds: float) -> None:
        self.number, self.name = number, name
        self.at_import = number in found["at import"]
        reaching = sorted(test[:2] for test in found["tests"] if number in test[2])
        if self.at_import:  # any other test may use its value too
            reaching += sorted(test[:2] for test in found["tests"] if number not in test[2])
        self.reaching = len(reaching)
        self.tests: list[str] = []
        spent = 0.0
        for taken, test in reaching:
            if spent < seconds:
                self.tests.append(test)
                spent += taken
        self.limit = 30 + 3 * spent

    def goes_unnoticed(self, session: pytest.Session) -> bool:
        switch().active = self.number
        items = {item.nodeid: item for item in session.items}
        return all(passes(items[test]) for test in self.tests)

    def goes_unnoticed_from_import(self) -> bool:
        os.environ["MUTANT"] = str(self.number)
        return collected(sorted({t.partition("::")[0] for t in self.tests}), self.goes_unnoticed)

    def report(self, survived: bool) -> None:
        if survived:
            print(
                f"{len(self.tests)}/{self.reaching} tests  {self.name}",
                file=sys.__stdout__,
                flush=True,
            )
            with Path("survivors.txt").open("a", encoding="utf-8") as file:
                file.write(f"{self.reaching}\n")


def measure(count: int, seed: int, seconds: float, paths: list[str]) -> None:
    names = plant(count, seed)
    if not succeeds(lambda: collected(paths, survey)):
        raise SystemExit("The tests cannot be collected. Run pytest to see why.")
    found = json.loads(Path("survey.json").read_text(encoding="utf-8"))
    print(f"{len(found['tests'])} tests; failing, and left out: {found['failing']}", flush=True)
    trials = [Trial(number, name, found, seconds) for number, name in enumerate(names)]
    Path("survivors.txt").touch()

    def try_in_forks(session: pytest.Session) -> bool:
        for trial in trials:
            if not trial.at_import:
                trial.report(succeeds(partial(trial.goes_unnoticed, session), trial.limit))
        return True

    if not succeeds(lambda: collected(paths, try_in_forks)):
        raise SystemExit("The run of the mutants broke off.")
    for trial in trials:
        if trial.at_import:
            trial.report(succeeds(trial.goes_unnoticed_from_import, trial.limit))
    reaching = Path("survivors.txt").read_text(encoding="utf-8").split()
    print(f"{len(reaching)} of {len(trials)} survived, {reaching.count('0')} of them unreached")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=300, help="how many mutants")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=6, help="of tests, for one mutant")
    parser.add_argument("tests", nargs="*", default=[f"tests/{name}" for name in FOLDERS.split()])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "tussle")
        compiled = shutil.ignore_patterns("*.so", "__pycache__")
        for name in ("src", "tests", "tools", "docs", "examples"):
            shutil.copytree(ROOT / name, project / name, ignore=compiled)
        shutil.copy(ROOT / "pyproject.toml", project)
        os.chdir(project)
        # In place of this folder, where random_play.py would hide the tests' package.
        sys.path[0] = os.environ["PYTHONPATH"] = str(project / "src")
        measure(args.n, args.seed, args.seconds, args.tests)


if __name__ == "__main__":
    main()
