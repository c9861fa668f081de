"""The benchmarks. Each part prints a Markdown table.

pip install -e ".[bench]"
python tests/benchmarks/run.py --seed 1
"""

import argparse
import importlib
import sys
from pathlib import Path

sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "checking")]

PARTS = ("queries", "orders", "processes", "symbolic", "scaling", "memory", "marking")


def main():
    from networks import NAMES

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all of them by default")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--draws", type=int, default=3, help="queries of each kind, for each network")
    parser.add_argument("--networks", nargs="+", default=NAMES, choices=NAMES, metavar="NAME")
    parser.add_argument("--peers", nargs="*", default=["pyagrum", "pgmpy"], choices=["pyagrum", "pgmpy"])
    options = parser.parse_args()
    for part in options.parts or PARTS:
        if part not in PARTS:
            parser.error(f"there is no part {part}")
        print(f"\n## {part}\n", flush=True)
        importlib.import_module(part).run(options)


if __name__ == "__main__":
    main()
