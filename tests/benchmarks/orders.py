"""The multiplies of `derive` beside other planners' orders, with half of the leaves observed."""

import math
import statistics
import time

from networks import as_text, draw, network_of
from timing import capped, geometric_mean

import symbn
from symbn.algebra.tree import free


def _multiplies(inputs, sizes, output, path):
    """A contraction path's multiplies, counted as symbn counts its own."""
    scopes, total = [set(scope) for scope in inputs], 0
    for step in path:
        joined = set().union(*(scopes.pop(i) for i in sorted(step, reverse=True)))
        total += (len(step) - 1) * math.prod(sizes[index] for index in joined)
        scopes.append({index for index in joined if index in output or any(index in scope for scope in scopes)})
    return total


def with_opt_einsum(inputs, sizes, output):
    from opt_einsum.paths import greedy

    yield _multiplies(inputs, sizes, output, greedy([set(scope) for scope in inputs], set(output), sizes))


def with_cotengra(inputs, sizes, output):
    import cotengra

    optimizer = cotengra.RandomGreedyOptimizer(max_repeats=128, seed=0, parallel=False)
    tree = optimizer.search(inputs, output, sizes).subtree_reconfigure(minimize="flops", seed=0)
    yield _multiplies(inputs, sizes, output, tree.get_path())


def min_fill(inputs, hidden):
    """The textbook heuristic, written apart from symbn's own. Ties go to the fewest neighbours."""
    graph = {
        index: set().union(*(scope for scope in inputs if index in scope)) - {index} for s in inputs for index in s
    }
    left, order = list(hidden), []
    while left:
        best = min(left, key=lambda v: (sum(len(graph[v] - graph[u]) - 1 for u in graph[v]), len(graph[v])))
        for other in graph[best]:
            graph[other] = (graph[other] | graph[best]) - {other, best}
        left.remove(best)
        order.append(best)
    return order


def run(options):
    print(
        "| network | multiplies | min-fill ÷ symbn | greedy ÷ symbn | symbn ÷ cotengra | derive with LaTeX − query, s |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    rows, unlimited = [], symbn.Budget(1e30, 1e30)
    for name in options.networks:
        network, text = network_of(name), as_text(*draw(name, options.seed, "half the leaves"))
        start = time.perf_counter()
        symbn.query(network, text, budget=unlimited)
        middle = time.perf_counter()
        derivation = symbn.derive(network, text, budget=unlimited)
        derivation.render("latex")
        extra = time.perf_counter() - middle - (middle - start)
        # Every planner gets the same factors, after symbn's pruning.
        inputs = [tuple(variable.name for variable in free(factor)) for factor in derivation.question.kept]
        sizes = {index: network.variables[index].size for scope in inputs for index in scope}
        output, ours = (tuple(v.name for v in derivation.question.axes), max(1, derivation.cost.factored.multiplies))
        filled = symbn.compare(network, text, [min_fill(inputs, [v.name for v in derivation.question.hidden])])
        counts = [filled.orders[0].cost.multiplies]
        for peer in (with_opt_einsum, with_cotengra):
            results = capped(peer, inputs, sizes, output, seconds=300)[0] if inputs[1:] else [0]
            counts.append(results[0] if results else None)
        rows.append([count if count is None else max(1, count) / ours for count in counts])
        rows[-1][2] = rows[-1][2] and 1 / rows[-1][2]
        cells = ["failed" if ratio is None else f"{ratio:.2f}" for ratio in rows[-1]]
        print(f"| {name} | {ours:,} | {' | '.join(cells)} | {extra:.2f} |", flush=True)
    for label, middle in (("geometric mean", geometric_mean), ("median", statistics.median)):
        cells = [f"{middle(filter(None, column)):.2f}" for column in zip(*rows, strict=True)]
        print(f"| {label} | | {' | '.join(cells)} | |")
