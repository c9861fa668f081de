"""`check` on a class's worth of work."""

import time
from collections import Counter
from random import Random

from mistakes import cases, derivation_lines

import symbn


def run(options):
    random = Random(options.seed)
    wrong = list(cases(options.seed, 1000))
    right = [derivation_lines(random)[1:] for _ in range(100)]
    start = time.perf_counter()
    reports = [symbn.check(case.network, case.text) for case in wrong]
    middle = time.perf_counter()
    passed = sum(bool(symbn.check(network, "\n".join(line for _, line in lines))) for network, lines in right * 10)
    lines = sum(case.text.count("\n") + 1 for case in wrong) / len(wrong)
    print(f"1,000 solutions of {lines:.0f} lines on average, each with a mistake put in: {middle - start:.1f} s.")
    print(f"1,000 right ones, of which {passed:,} passed: {time.perf_counter() - middle:.1f} s.")
    found = Counter()
    for case, report in zip(wrong, reports, strict=True):
        if case.changes_the_value:
            caught = report.verdict == "wrong" and report.first.line == case.line
            found.update(changed=1, caught=caught, named=caught and report.first.mistake == case.mistake)
    print(f"Of {found['changed']} mistakes that change the value, {found['caught']} were caught on their line", end="")
    print(f" and {found['named']} rightly named.")
