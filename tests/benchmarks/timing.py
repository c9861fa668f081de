"""Timing, and running a tool in a process of its own with caps on time and memory."""

import math
import multiprocessing
import resource
import time

SECONDS = 30  # for one result
MEMORY = 10 * 10**9


def best_time(action, budget=0.15, most=25):
    """The least of several runs, and the last result. A slow action runs once."""
    times = []
    while sum(times) < budget and len(times) < most:
        start = time.perf_counter()
        result = action()
        times.append(time.perf_counter() - start)
    return min(times), result


def _serve(pipe, generator, arguments):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    try:
        for result in generator(*arguments):
            pipe.send(("result", result))
        pipe.send(("done", None))
    except Exception as error:
        pipe.send(("failed", f"{type(error).__name__}: {' '.join(str(error).split())[:50]}"))


def capped(generator, *arguments, seconds=SECONDS):
    """What the generator yields in a fresh process, and why it stopped early, if it did."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, generator, arguments))
    process.start()
    theirs.close()
    results, kind, value = [], "result", None
    try:
        while kind == "result":
            kind, value = ours.recv() if ours.poll(seconds) else ("failed", f"over {seconds} s")
            results += [value] * (kind == "result")
    except EOFError:
        value = "crashed, or ran out of memory"
    process.kill()
    process.join()
    return results, value


def geometric_mean(values):
    values = list(values)
    return math.exp(sum(map(math.log, values)) / len(values)) if values else math.nan
