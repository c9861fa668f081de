"""Variable elimination as courses teach it: the factored form's plan, told as joins and sums of tables."""

import itertools
from collections.abc import Generator, Iterator

from symbn.algebra import tree
from symbn.algebra.tree import Expr, Max, Named, Plan, Product, Sum, factors_of, free
from symbn.inference.conclusion import normalising, tracing, values
from symbn.inference.factoring import MOST_FACTORS, opening, shown, subject
from symbn.inference.question import Question
from symbn.inference.solution import Solution
from symbn.inference.steps import Step, Tabulation, tabulated
from symbn.model.variable import size
from symbn.notation.figures import amount

MOST_ROWS = 32  # of a table that is listed


def eliminating(question: Question, plan: Plan, solution: Solution | None) -> Iterator[Step]:
    """The solution's evaluator must have kept its named factors."""
    numbers, renamed = itertools.count(1), dict[Expr, Expr]()

    def table(heading: Expr, value: Expr) -> Tabulation | None:
        axes = free(heading)
        if not solution or not axes or size(axes) > MOST_ROWS:
            return None
        return tabulated(axes, [(heading, values(solution, solution.evaluator.value(value)))])

    def made(rule: str, doing: str, told: Expr, value: Expr) -> Generator[Step, None, Named]:
        axes = tuple(sorted(free(told), key=question.network.rank.__getitem__))
        name = Named(f"f{next(numbers)}", axes)
        entries = f"{amount(size(axes))} {'entry' if size(axes) == 1 else 'entries'}"
        yield Step(rule, f"{doing} ({entries})", told, name, table(name, value))
        if solution and not axes:
            yield Step("arithmetic", "", solution.number(solution.evaluator.value(value), {}))
        return name

    def told(expr: Expr) -> Expr:
        return tree.product(*(renamed.get(factor, factor) for factor in factors_of(expr)))

    yield from opening(question)
    if len(question.kept) <= MOST_FACTORS:
        listed = [found for factor in question.kept if (found := table(factor, factor))]
        for factor in question.kept:
            if solution and not free(factor):
                number = solution.number(solution.evaluator.value(factor), {})
                yield Step("initial factor", "an initial factor with one entry", number, factor, brief=False)
        for i, found in enumerate(listed):
            yield Step("initial factor", "the initial factors" * (not i), table=found, brief=False)
    for definition in plan.definitions:
        node = definition.value
        assert isinstance(node, Sum)
        body, variable = told(node.body), node.variables[0]
        if isinstance(body, Product):
            body = yield from made("join", f"join the factors that mention {variable}", body, node.body)
        rule, verb = ("maximise", "maximise over") if isinstance(node, Max) else ("sum out", "sum out")
        eliminated = tree.with_parts(node, (body,))
        renamed[definition.named] = yield from made(rule, f"{verb} {variable}", eliminated, definition.named)
    last = told(plan.body)
    if not isinstance(last, Named):
        last = yield from made("join", "join the factors that remain", last, plan.body)
    yield Step("distributive law", "what is left", shown(question, last), subject(question))
    if solution:
        yield from normalising(solution, last, weights_shown=size(free(last)) <= MOST_ROWS)
        yield from tracing(solution, told)
