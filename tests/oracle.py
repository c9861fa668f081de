"""Random networks and queries, and brute force over Fractions that shares no code with the engine."""

import itertools
import math
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import pytest

import symbn

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the outside test files are not here")


@dataclass
class Model:
    states: dict  # name -> its states
    parents: dict  # name -> its parents' names
    rows: dict  # name -> parents' states -> probabilities

    def network(self, numbers=True):
        nodes = (symbn.Node(n, self.table(n) if numbers else None, self.parents[n], s) for n, s in self.states.items())
        return symbn.build(*nodes)

    def table(self, name):
        return lambda *given: self.rows[name][given]

    def worlds(self, cut=()):
        for values in itertools.product(*self.states.values()):
            world = dict(zip(self.states, values, strict=True))
            rows = ((n, self.rows[n][tuple(world[p] for p in self.parents[n])]) for n in world if n not in cut)
            yield world, math.prod(row[self.states[n].index(world[n])] for n, row in rows)

    def probability(self, event, evidence=lambda world: 1, cut=()):
        """None if the evidence, which gives each world a weight, is impossible."""
        weighed = [(world, p * evidence(world)) for world, p in self.worlds(cut)]
        total = sum(p for _, p in weighed)
        return sum(p for world, p in weighed if event(world)) / Fraction(total) if total else None


def random_model(random, size=5, most_parents=2, zeros=0.0, wide=0.3, denominator=100):
    names = list("ABCDEFGHJKLMNQ"[:size])
    states = {n: ("lo", "mid", "hi") if random.random() < wide else ("true", "false") for n in names}
    parents = {n: random.sample(names[:i], min(i, random.randint(i > 0, most_parents))) for i, n in enumerate(names)}

    def row(width):
        if random.random() < zeros:
            return random.sample([Fraction(1), *[Fraction(0)] * (width - 1)], width)
        cuts = [0, *sorted(random.sample(range(1, denominator), width - 1)), denominator]
        return [Fraction(b - a, denominator) for a, b in itertools.pairwise(cuts)]

    rows = {
        n: {given: row(len(states[n])) for given in itertools.product(*(states[p] for p in parents[n]))} for n in names
    }
    random.shuffle(names)  # declared in no particular order
    return Model({n: states[n] for n in names}, parents, rows)


@dataclass
class Asked:
    text: str
    free: list
    event: object
    evidence: object
    cut: list

    def expected(self, model):
        """The answer, flat, in the order of `to_numpy`."""
        found = []
        for values in itertools.product(*(model.states[name] for name, _ in self.free)):
            sides = [[(n, v) for (n, side), v in zip(self.free, values, strict=True) if side == s] for s in (0, 1)]

            def fits(world, side):
                return all(world[name] == value for name, value in side)

            found.append(
                model.probability(
                    lambda w, s=sides: self.event(w) and fits(w, s[0]),
                    lambda w, s=sides: self.evidence(w) * fits(w, s[1]),
                    self.cut,
                )
            )
        return found


def random_query(random, model, kinds="free state"):
    """A query with terms of the given kinds: free, state, event, do and soft."""
    names = random.sample(list(model.states), len(model.states))
    free, cut, texts, tests = [], [], ([], []), ([], [])

    def literal(name):
        value = random.choice(model.states[name])
        return f"{name}={value}", lambda world: world[name] == value

    def event():
        (a, holds_a), (b, holds_b) = (literal(random.choice(list(model.states))) for _ in range(2))
        name = random.choice(list(model.states))
        some = random.sample(model.states[name], 2)
        return random.choice(
            [
                (f"{a} ∨ {b}", lambda w: holds_a(w) or holds_b(w)),
                (f"¬({a} ∧ {b})", lambda w: not (holds_a(w) and holds_b(w))),
                (a.replace("=", " ≠ "), lambda w: not holds_a(w)),
                (f"{name} in {{{', '.join(some)}}}", lambda w: w[name] in some),
            ]
        )

    for side, count in enumerate([random.choice([1, 1, 1, 2]), random.choice([0, 1, 1, 2, 2])]):
        for _ in range(count):
            name = names.pop()
            kind = random.choice([k for k in ["state", *kinds.split()] if side or k not in ("do", "soft")])
            if kind == "free":
                free.append((name, side))
                texts[side].append(name)
                continue
            text, test = event() if kind == "event" else literal(name)
            if kind == "do":
                text = f"do({text})"
                cut.append(name)
            elif kind == "soft":
                weights = {state: Fraction(random.randint(1, 9), 10) for state in model.states[name]}
                text = f"soft({name}, {', '.join(f'{s}={float(w)}' for s, w in weights.items())})"
                test = lambda world, name=name, weights=weights: weights[world[name]]  # noqa: E731
            texts[side].append(text)
            tests[side].append(test)
    text = "P(" + " | ".join(", ".join(side) for side in texts if side) + ")"
    return Asked(text, free, lambda w: all(t(w) for t in tests[0]), lambda w: math.prod(t(w) for t in tests[1]), cut)


EVERYTHING = "free state event do soft"


def chain(length):
    nodes = [symbn.Node(f"X{i}", [0.9, 0.2], [f"X{i - 1}"]) for i in range(1, length)]
    return symbn.build(symbn.Node("X0", 0.3), *nodes)


def grid(side):
    def node(row, column):
        parents = [f"X{r}_{c}" for r, c in ((row - 1, column), (row, column - 1)) if min(r, c) >= 0]
        return symbn.Node(f"X{row}_{column}", lambda *given: (2 + 3 * sum(given)) / 10, parents)

    return symbn.build(*(node(row, column) for row in range(side) for column in range(side)))
