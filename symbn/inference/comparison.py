"""The naive form, the best form and chosen orders, side by side."""

import itertools
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from symbn.algebra.counting import Count
from symbn.algebra.tree import Expr, Plan, fixed
from symbn.formats.loading import load
from symbn.inference.budget import Budget, OverBudget
from symbn.inference.cost import counted_form, factored_form, has_tally, naive_form
from symbn.inference.equality import established
from symbn.inference.possibility import require_possible
from symbn.inference.question import Question
from symbn.inference.steps import Form
from symbn.model.display import Displayable
from symbn.model.errors import SymbnError
from symbn.model.network import Network
from symbn.model.variable import Variable
from symbn.notation.figures import amount
from symbn.notation.queries import read_query, read_variables

MOST_RANKED = 6  # hidden variables, which have 720 orders


@dataclass(frozen=True)
class Row:
    name: str  # naive, pruned, best or order
    order: tuple[Variable, ...] | None
    form: Form
    cost: Count
    saving: Fraction | None  # the naive multiplies over these; None if these are none


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Displayable):
    question: Question
    naive: Row
    pruned: Row  # term by term, once variables are dropped
    best: Row
    orders: tuple[Row, ...]
    ranking: tuple[Row, ...]  # every order, cheapest first, if asked for
    optimal: bool
    equality: str  # how the forms were found to be equal

    @property
    def rows(self) -> tuple[Row, ...]:
        dropped = self.pruned.form.expression != self.naive.form.expression
        return (self.naive, *[self.pruned] * dropped, self.best, *self.orders)

    @property
    def saved_by_dropping(self) -> int:
        return self.naive.cost.multiplies - self.pruned.cost.multiplies

    @property
    def saved_by_factoring(self) -> int:
        return self.pruned.cost.multiplies - self.best.cost.multiplies


def compare(
    network: Network, query: str, orders: str | Sequence[str | Sequence[str | Variable]] = (), all: bool = False
) -> Comparison:
    """Count the naive form, the best form and each of `orders`. With `all`, rank every order too."""
    network = load(network)
    asked = read_query(network, query)
    question = Question(network, asked)
    if question.normalised:
        # Counting needs no numbers, so a search for impossible evidence must not be what refuses it.
        with suppress(OverBudget):
            require_possible(question, Budget(multiplies=1e8))
    naive, best = naive_form(question), question.planned(thorough=True)
    tallied = has_tally(best)
    baseline = counted_form(naive, tallied).multiplies
    plans: list[tuple[Question, Plan]] = []

    def row(name: str, order: tuple[Variable, ...] | None, form: Expr, tally: bool) -> Row:
        cost = counted_form(form, tally)
        return Row(
            name, order, Form(network, form), cost, Fraction(baseline, cost.multiplies) if cost.multiplies else None
        )

    def ordered(order: Sequence[Variable]) -> Row:
        chosen = Question(network, asked, order)
        planned = chosen.planned(thorough=True) if order else best
        plans.append((chosen, planned.plan))
        return row("order" if order else "best", planned.order, factored_form(chosen, planned), has_tally(planned))

    rows = [
        ordered(read_variables(network, order)) for order in ((), *([orders] if isinstance(orders, str) else orders))
    ]
    equality = established(question, plans)
    ranking = sorted(map(ordered, _every_order(question)), key=lambda row: row.cost.multiplies) if all else []
    return Comparison(
        question,
        row("naive", None, naive, tallied),
        row("pruned", None, fixed(question.flat(question.kept), question.at), tallied),
        rows[0],
        tuple(rows[1:]),
        tuple(ranking),
        best.optimal,
        equality,
    )


def _every_order(question: Question) -> list[tuple[Variable, ...]]:
    if (hidden := len(question.hidden + question.maximised)) > MOST_RANKED:
        raise SymbnError(
            f"{hidden:,} hidden variables have {amount(math.factorial(hidden))} orders, too many to rank "
            f"(the limit is {MOST_RANKED} variables). Name the orders that you want with --order."
        )
    stages = itertools.product(itertools.permutations(question.hidden), itertools.permutations(question.maximised))
    return [sums + maxima for sums, maxima in stages]
