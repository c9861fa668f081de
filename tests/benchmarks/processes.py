"""Whole processes, from start to exit."""

import compileall
import statistics
import subprocess
import sys
import time
from pathlib import Path

from networks import as_text, draw, network_of, path_of

import symbn

PYAGRUM = """import sys, pyagrum
engine = pyagrum.VariableElimination(pyagrum.loadBN(sys.argv[1]))
engine.setEvidence({"CVP": "HIGH", "BP": "LOW"})
engine.addTarget("HYPOVOLEMIA")
print(engine.posterior("HYPOVOLEMIA"))"""
PGMPY = """import sys
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader
print(VariableElimination(BIFReader(sys.argv[1]).get_model()).query(["HYPOVOLEMIA"], {"CVP": "HIGH", "BP": "LOW"}))"""


def seconds(*command, runs=7, stdin=b""):
    def once():
        start = time.perf_counter()
        subprocess.run([sys.executable, *map(str, command)], input=stdin, capture_output=True, check=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def run(options):
    compileall.compile_dir(Path(symbn.__file__).parent, quiet=1)  # as an installed package is
    alarm, munin = path_of("alarm"), path_of("munin")
    target, evidence = draw("munin", options.seed, "three")
    asked, large = "P(HYPOVOLEMIA | CVP=HIGH, BP=LOW)", as_text(target, evidence)
    single = large.replace(" |", f'="{network_of("munin").variables[target].states[0]}" |', 1)
    entry = symbn.sensitivity(network_of("munin"), single)[0].entry
    print("| process | s |\n|---|--:|")
    print(f"| pyAgrum script on alarm | {seconds('-c', PYAGRUM, alarm):.2f} |")
    print(f"| pgmpy script on alarm | {seconds('-c', PGMPY, alarm, runs=3):.2f} |")
    print(f"| `symbn query` on alarm | {seconds('-m', 'symbn', 'query', alarm, asked):.2f} |")
    print("\n| command | burglary, s | munin, s |\n|---|--:|--:|")
    for command, small, big in [
        ("query", ["P(b | j, m)"], [large]),
        ("derive", ["P(b | j, m)"], [large]),
        ("compare", ["P(b | j, m)"], [large]),
        ("check", ["-"], ["-"]),
        ("formula", ["P(b | j, m)", "--keep", "P(b)"], [single, "--keep", entry]),
        ("sensitivity", ["P(b | j, m)"], [single]),
        ("independent", ["B _|_ E | A"], [f"{target} _|_ {' | '.join(list(evidence)[:2])}"]),
        ("show", [], []),
    ]:
        cells = []
        for net, query, arguments in (("burglary", "P(b | j, m)", small), (munin, large, big)):
            work = (
                symbn.derive(network_of("munin") if net == munin else net, query).render() if command == "check" else ""
            )
            cells.append(f"{seconds('-m', 'symbn', command, net, *arguments, runs=3, stdin=work.encode()):.2f}")
        print(f"| `{command}` | {' | '.join(cells)} |", flush=True)
