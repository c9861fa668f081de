"""Runs a question's plan in numbers that are safe for it, and normalises."""

from typing import Literal

import numpy as np

from symbn.algebra.arithmetic import EXACT, FLOATS, LOGS, SUPPORT, Factor, pointwise
from symbn.algebra.evaluation import Evaluator, restricted, selected
from symbn.algebra.events import Is, Soft
from symbn.algebra.planning import Planned
from symbn.algebra.tree import Number
from symbn.inference.budget import DEFAULT, Budget
from symbn.inference.possibility import impossible, possible_apart
from symbn.inference.question import Question
from symbn.model import limits
from symbn.model.errors import SymbnError, listing
from symbn.model.variable import Variable

# Underflow costs each operation at most 1e-308, so a float above this has lost nothing that shows.
SAFE, SAFE_LOG = 1e-250, -570.0
_MANY = 1500  # observations, whose joint probability is seldom above SAFE
_LONG = 10**8  # multiplies of floats that take long enough to show progress


class Solution:
    """The numbers of a question: its `weights` before α, their `total` Z, and the `posterior`."""

    def __init__(
        self, question: Question, plan: Planned, exact: bool, budget: Budget | None = None, keep: bool = False
    ) -> None:
        self.question, self.planned, self.budget = question, plan, budget or DEFAULT
        self.fractions = False  # whether the answer is wanted as a fraction, however long
        if not has_numbers(question):
            cause = missing_numbers(question)
            raise SymbnError(f"{cause[0].upper()}{cause[1:]}. derive shows the work.")
        self.normaliser = question.normaliser() if question.normalised and not question.one_pass else None
        plans = (plan, self.normaliser) if self.normaliser else (plan,)
        arithmetic = EXACT if exact else LOGS if _needs_logs(question) else FLOATS
        for each in plans:
            self.budget.check(each, arithmetic)
        self.evaluator = Evaluator(question.network, arithmetic, keep, plan.work > _LONG / (100 if exact else 1))
        values = [self.evaluator.value(each.plan) for each in plans]
        positive = arithmetic is FLOATS and all(min(factor.values.flat) > SAFE for factor in values)
        if arithmetic is FLOATS and not positive and any(map(self._underflowed, plans, values)):
            self.evaluator = Evaluator(question.network, LOGS, keep, plan.work > _LONG / 10)
            values = [self.evaluator.value(each.plan) for each in plans]
        self.arithmetic = arithmetic = self.evaluator.arithmetic
        self.weights = self.posterior = values[0]
        self.total: Factor | None = None
        self.possible: Factor | None = None  # for which rows the evidence can happen; None if for all
        if question.normalised:
            ranging = question.asked + question.released
            self.total = values[1] if self.normaliser else arithmetic.eliminate(self.weights, ranging)
            self.possible = possible_apart(question, self.budget)
            if not positive:
                self._mark_impossible(self.total)
            self.posterior = arithmetic.ratio(self.weights, self.total)

    @property
    def answer(self) -> Factor:
        """The posterior at the states that were asked about."""
        return restricted(self.posterior, self.question.wanted) if self.question.wanted else self.posterior

    def number(
        self, factor: Factor, states: dict[Variable, int], role: Literal["working", "answer"] = "working"
    ) -> Number:
        value = selected(factor.values, [Is(v, states[v]) for v in factor.variables]).values.item()
        return Number(self.arithmetic.fraction(value), self.arithmetic.exact, role)

    def _mark_impossible(self, total: Factor) -> None:
        rows = Factor(total.variables, np.asarray(total.values != self.arithmetic.zero))
        if not rows.values.all():
            self.possible = pointwise(np.logical_and, self.possible, rows) if self.possible else rows
            if not self.possible.values.any():
                raise impossible(self.question)

    def _underflowed(self, plan: Planned, result: Factor) -> bool:
        question = self.question
        plain = not question.conditions and not question.events
        if plain and not any(table.has_zero for table in question.tables):
            return bool(result.values.min() <= SAFE)
        if plain and sum(table.least_log for table in question.tables) > SAFE_LOG:
            return False
        support = Evaluator(question.network, SUPPORT).value(plan.plan).over(result.variables)
        return bool((support * (result.values <= SAFE)).any())


def _needs_logs(question: Question) -> bool:
    """Whether an underflow is all but sure, or a likelihood above 1 could blow up what one has lost."""
    likelihoods = [max(factor.event.weights) for factor in question.conditions if isinstance(factor.event, Soft)]
    return len(question.observed) > _MANY or max(likelihoods, default=1) > 1


def is_cheap(question: Question, plan: Planned) -> bool:
    """Whether exact numbers cost too little to notice."""
    return plan.work <= limits.EXACT_MULTIPLIES and len(question.kept) <= limits.EXACT_FACTORS


def has_numbers(question: Question) -> bool:
    return question.network.has_numbers or all(table.floats is not None for table in question.tables)


def missing_numbers(question: Question) -> str:
    if blank := [table.children[0].name for table in question.tables if table.cells is None]:
        return f"the network has no numbers for {listing(blank)}, so there is no numeric answer"
    names = sorted({name for table in question.tables for name in table.parameters})
    return f"a numeric answer needs a value for {listing(names)}, which --set gives; formula gives the closed form"
