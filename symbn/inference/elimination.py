"""Variable elimination as courses teach it: the factored form's plan, told as joins and sums of tables."""

import itertools
from collections.abc import Iterator

from symbn.algebra import tree
from symbn.algebra.evaluation import Evaluator
from symbn.algebra.tree import Expr, Max, Named, Plan, Product, Sum, factors_of, free
from symbn.inference.conclusion import normalising, values
from symbn.inference.factoring import MOST_FACTORS, opening, shown, subject
from symbn.inference.question import Question
from symbn.inference.solution import Solution
from symbn.inference.steps import Step, Tabulation, tabulated
from symbn.model.variable import size
from symbn.notation.figures import amount

MOST_ROWS = 32  # of a table that is listed


def eliminating(question: Question, plan: Plan, solution: Solution | None) -> Iterator[Step]:
    """The solution's evaluator must have kept its named factors."""
    evaluator: Evaluator | None = solution.evaluator if solution else None
    numbers, renamed = itertools.count(1), dict[Expr, Expr]()

    def table(heading: Expr, value: Expr) -> Tabulation | None:
        axes = free(heading)
        if not solution or not evaluator or size(axes) > MOST_ROWS:
            return None
        return tabulated(axes, [(heading, values(solution, evaluator.value(value)))])

    def made(rule: str, doing: str, told: Expr, value: Expr) -> tuple[Named, Step]:
        axes = tuple(sorted(free(told), key=question.network.rank.__getitem__))
        name = Named(f"f{next(numbers)}", axes)
        entries = f"{amount(size(axes))} {'entry' if size(axes) == 1 else 'entries'}"
        return name, Step(rule, f"{doing}: {entries}", told, name, table(name, value))

    def told(expr: Expr) -> Expr:
        return tree.product(*(renamed.get(factor, factor) for factor in factors_of(expr)))

    yield from opening(question)
    if len(question.kept) <= MOST_FACTORS:
        listed = [found for factor in question.kept if (found := table(factor, factor))]
        for i, found in enumerate(listed):
            yield Step("initial factor", "the initial factors" * (not i), table=found, brief=False)
    for definition in plan.definitions:
        node = definition.value
        assert isinstance(node, Sum)
        body, variable = told(node.body), node.variables[0]
        if isinstance(body, Product):
            body, step = made("join", f"join the factors that mention {variable}", body, node.body)
            yield step
        rule, verb = ("maximise", "maximise over") if isinstance(node, Max) else ("sum out", "sum out")
        renamed[definition.named], step = made(rule, f"{verb} {variable}", tree.with_parts(node, (body,)), definition.named)
        yield step
    last = told(plan.body)
    if isinstance(last, Product) or not isinstance(last, Named):
        last, step = made("join", "join the factors that remain", last, plan.body)
        yield step
    yield Step("distributive law", "what is left", shown(question, last), subject(question))
    if solution:
        yield from normalising(solution, last, weights_shown=size(free(last)) <= MOST_ROWS)
