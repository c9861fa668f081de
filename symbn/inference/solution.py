"""Runs a question's plan in numbers that are safe for it, and normalises."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from symbn.algebra.arithmetic import EXACT, FLOATS, LOGS, SUPPORT, Arithmetic, Factor, pointwise
from symbn.algebra.evaluation import Evaluator, selected, table_of
from symbn.algebra.events import Is, Soft
from symbn.algebra.planning import Planned, planned
from symbn.algebra.tree import Entry, Expr, Indicator, Number, Probability, free
from symbn.inference.question import Question
from symbn.model import limits
from symbn.model.errors import SymbnError, listing, shorten
from symbn.model.table import Table
from symbn.model.variable import size
from symbn.notation.figures import amount
from symbn.notation.printer import Printer

# Underflow costs each operation at most 1e-308, so a float above this has lost nothing that shows.
SAFE, SAFE_LOG = 1e-250, -570.0


class OverBudget(SymbnError):
    pass


@dataclass(frozen=True)
class Budget:
    """The most that one plan may cost."""

    multiplies: float = limits.MULTIPLIES
    memory: float = limits.MEMORY_BYTES

    def check(self, plan: Planned, arithmetic: Arithmetic) -> None:
        # An exact number takes the time of some 200 floats, and the room of 10.
        slower, larger = (200, 10) if arithmetic.exact else (1, 1)
        entries = size(plan.largest)
        if plan.work * slower <= self.multiplies and 8 * entries * larger <= self.memory:
            return
        names = listing(sorted(variable.name for variable in plan.largest))
        raise OverBudget(
            f"This needs {amount(plan.work)} multiplies, and its largest table has {amount(entries)} entries, over "
            f"{names}. The limits are {amount(int(self.multiplies // slower))} multiplies and "
            f"{amount(int(self.memory // (8 * larger)))} entries{' in exact numbers' * arithmetic.exact}. "
            "Observe more variables, or raise --max-multiplies and --max-memory."
        )


class Solution:
    """The numbers of a question: its `weights` before α, their `total` Z, and the `posterior`."""

    def __init__(
        self, question: Question, plan: Planned, exact: bool, budget: Budget | None = None, keep: bool = False
    ) -> None:
        self.question, self.planned, self.budget = question, plan, budget or Budget()
        self.fractions = False  # whether the answer is wanted as a fraction, however long
        if not has_numbers(question):
            cause = missing_numbers(question)
            raise SymbnError(f"{cause[0].upper()}{cause[1:]}. Without numbers, use derive or formula.")
        self.normaliser = question.normaliser() if question.normalised and not question.one_pass else None
        plans = [plan, self.normaliser] if self.normaliser else [plan]
        arithmetic = EXACT if exact else FLOATS if _mild(question) else LOGS
        for each in plans:
            self.budget.check(each, arithmetic)
        long = plan.work > (10**6 if exact else 10**8)
        self.evaluator = Evaluator(question.network, arithmetic, keep, long)
        values = [self.evaluator.value(each.plan) for each in plans]
        if arithmetic is FLOATS and any(map(self._underflowed, plans, values)):
            self.evaluator = Evaluator(question.network, LOGS, keep, plan.work > 10**7)
            values = [self.evaluator.value(each.plan) for each in plans]
        self.arithmetic = arithmetic = self.evaluator.arithmetic
        self.weights = self.posterior = values[0]
        self.total: Factor | None = None
        self.possible: Factor | None = None  # for which rows the evidence can happen; None if for all
        if question.normalised:
            ranging = question.asked + question.released
            self.total = values[1] if self.normaliser else arithmetic.eliminate(self.weights, ranging)
            positive = Factor(self.total.variables, np.asarray(self.total.values != arithmetic.zero))
            self.possible = possible_rows(question, self.budget, positive)
            self.posterior = arithmetic.ratio(self.weights, self.total)

    @property
    def answer(self) -> Factor:
        """The posterior at the states that were asked about."""
        at = self.question.wanted
        return selected(self.posterior.values, [at.get(v, v) for v in self.posterior.variables])

    def number(self, factor: Factor, states: dict[Any, int], role: Literal["working", "answer"] = "working") -> Number:
        value = selected(factor.values, [Is(v, states[v]) for v in factor.variables]).values.item()
        return Number(self.arithmetic.fraction(value), self.arithmetic.exact, role)

    def _underflowed(self, plan: Planned, result: Factor) -> bool:
        if result.values.min() > SAFE:
            return False
        question = self.question
        if not question.conditions and sum(table.least_log for table in question.tables) > SAFE_LOG:
            return False
        support = Evaluator(question.network, SUPPORT).value(plan.plan).over(result.variables)
        return bool((support * (result.values <= SAFE)).any())


def _mild(question: Question) -> bool:
    """Whether no likelihood is above 1, which could blow up what an underflow has lost."""
    soft = (f.event for f in question.conditions + question.events if isinstance(f, Indicator))
    return all(max(event.weights) <= Fraction(1) for event in soft if isinstance(event, Soft))


def is_cheap(question: Question, plan: Planned) -> bool:
    """Whether exact numbers cost too little to notice."""
    return plan.work <= limits.EXACT_MULTIPLIES and len(question.kept) <= limits.EXACT_FACTORS


def has_numbers(question: Question) -> bool:
    return all(table.floats is not None for table in question.tables)


def missing_numbers(question: Question) -> str:
    if blank := [table.children[0].name for table in question.tables if table.cells is None]:
        return f"the network has no numbers for {listing(blank)}, so there is no numeric answer"
    names = sorted({name for table in question.tables for name in table.parameters})
    return f"a numeric answer needs a value for {listing(names)}, which --set gives"


def possible_rows(
    question: Question, budget: Budget, positive: Factor | None = None, unknown: Collection[Table] = ()
) -> Factor | None:
    """The rows in which the evidence can happen, or None if in all. It is an error if in none.

    Z is `positive` there, and so are the factors that α absorbed. Without Z, every factor is looked at.
    A zero in an `unknown` table does not count.
    """
    network = question.network
    factors = question.absorbed if positive else question.evidence().needed
    risky = [f for f in factors if not isinstance(f, Entry) or table_of(network, f).has_zero]
    risky = [f for f in risky if not isinstance(f, Entry) or table_of(network, f) not in unknown]
    rows = _support(question, risky, budget) if risky else None
    if positive and not positive.values.all():
        rows = pointwise(np.logical_and, rows, positive) if rows else positive
    if rows and not rows.values.any():
        raise impossible(question)
    return rows


def _support(question: Question, factors: list[Expr], budget: Budget) -> Factor | None:
    """1 in the rows where the factors can all be positive at once, else 0. None if that is every row."""
    evaluator = Evaluator(question.network, SUPPORT)
    factors = [factor for factor in factors if not evaluator.value(factor).values.all()]
    if not factors:
        return None
    hidden = {variable for factor in factors for variable in free(factor)}.difference(question.rows)
    plan = planned(factors, list(hidden), question.network.rank)
    budget.check(plan, SUPPORT)
    return evaluator.value(plan.plan)


def impossible(question: Question) -> SymbnError:
    evidence = Printer(question.network)(Probability(question.query.given))[2:-1]
    return SymbnError(
        f"The evidence is impossible: {shorten(evidence, 200)} has probability zero in this network, "
        "so nothing can be conditioned on it. Check the evidence, and the zeros in the tables."
    )
