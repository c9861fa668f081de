"""Time and memory from 1,000 to 10,000 variables."""

import time
import tracemalloc

from timing import capped

PARENT = {"chain": lambda i: i - 1, "tree": lambda i: (i - 1) // 2, "naive Bayes": lambda i: 0}
STAGES = ("load", "query", "derive", "check")


def stages(shape, size, traced):
    import symbn

    symbn.check("burglary", symbn.derive("burglary", "P(b | j)").render())  # so that imports are not measured
    rows = (f"X{PARENT[shape](i)} | P(x{i})\nt | 0.{6 + i % 4}\nf | 0.{1 + i % 3}\n" for i in range(1, size))
    text = "P(x0) = 0.3\n" + "\n".join(rows)
    seen = [size - 1] if shape == "chain" else range(size // 2, size)
    query, made = f"P(X0 | {', '.join('¬' * (i % 3 == 0) + f'x{i}' for i in seen)})", {}
    actions = {
        "load": lambda: symbn.loads(text),
        "query": lambda: symbn.query(made["load"], query),
        "derive": lambda: symbn.derive(made["load"], query).render(),
        "check": lambda: symbn.check(made["load"], made["derive"]),
    }
    for stage in STAGES:
        if traced:
            tracemalloc.start()
        start = time.perf_counter()
        made[stage] = actions[stage]()
        yield tracemalloc.get_traced_memory()[1] if traced else time.perf_counter() - start
        tracemalloc.stop()
    assert made["check"].verdict == "right", made["check"]


def run(options):
    print("| 10,000 variables | s | × time of 1,000 | MB | × memory of 1,000 |\n|---|--:|--:|--:|--:|")
    for shape in PARENT:
        runs = [capped(stages, shape, size, traced, seconds=300) for traced in (False, True) for size in (1000, 10_000)]
        for failure in filter(None, (failure for _, failure in runs)):
            print(f"| {shape}: {failure} | | | | |")
        for stage, *measures in zip(STAGES, *(results for results, _ in runs), strict=False):
            few, many, small, large = measures
            print(
                f"| {shape}, {stage} | {many:.2f} | {many / few:.1f} | {large / 1e6:.0f} | {large / small:.1f} |",
                flush=True,
            )
