"""Inference by enumeration: select the rows that fit the evidence, sum out the hidden variables, divide by Z."""

from collections.abc import Iterator, Sequence

from symbn.algebra.arithmetic import SUPPORT
from symbn.algebra.evaluation import Evaluator
from symbn.algebra.events import Do, Is, Soft, Term, mentioned
from symbn.algebra.expansion import with_numbers, written_out
from symbn.algebra.tree import Expr, Indicator, Number, Probability, added, fixed, product
from symbn.inference.conclusion import MOST_TERMS, normalising, reading_off, result_steps, values
from symbn.inference.factoring import MOST_FACTORS, joint, opening
from symbn.inference.question import Question
from symbn.inference.solution import Solution, has_numbers
from symbn.inference.steps import Cell, States, Step, named, tabulated
from symbn.model.variable import Variable, assignments, size
from symbn.notation.figures import amount

MOST_ROWS = 256  # of a table
MOST_WRITTEN_TERMS = 64


def enumerating(asked: Question, solved: Solution | None) -> Iterator[Step]:
    network, query = asked.network, asked.query
    yield from opening(Question(network, query, asked.imposed, absorb=False))
    # To normalise, every state of the variables before the bar is needed.
    about = tuple(dict.fromkeys(variable for term in query.targets for variable in mentioned(term)))
    about = tuple(variable for variable in about if variable not in asked.rows)
    wide = Probability(about, query.given) if asked.normalised and about else query
    question = Question(network, wide, asked.imposed, absorb=False)
    variables = (*question.axes, *question.hidden)
    few = size(variables) <= MOST_ROWS
    if not few:
        yield Step("selection", f"there are {amount(size(variables))} terms, too many to list")
    rows = _fitting(question, variables) if few else []
    heading = _row_probability(question, variables)
    solution = None
    if solved and has_numbers(question) and size(question.axes) <= MOST_ROWS:
        solution = Solution(question, question.planned(), solved.arithmetic.exact, solved.budget)
        solution.fractions = solved.fractions
    yield from _terms(question, solution, heading, rows)
    if solved and solution:
        yield from _tables(question, solution, heading, rows if few else None)
    if solved and (solution is None or wide != query):
        yield from _selecting(solved, solution)


def _fitting(question: Question, variables: Sequence[Variable]) -> list[States]:
    events = [f for f in question.events + question.conditions if isinstance(f, Indicator)]
    hard = product(*(factor for factor in events if not isinstance(factor.event, Soft)))
    holds = Evaluator(question.network, SUPPORT).value(hard).over(variables)
    return [states for states in assignments(variables) if holds[tuple(states.values())]]


def _row_probability(question: Question, variables: Sequence[Variable]) -> Probability:
    terms: dict[Variable, Variable | Is] = {v: v for v in variables} | question.wanted | question.observed
    causes = tuple(Do(terms.pop(variable)) for variable in question.cut)
    soft: list[Term] = [term for term in question.query.given if isinstance(term, Soft)]
    return Probability((*(terms[v] for v in sorted(terms, key=question.network.rank.__getitem__)), *soft), causes)


def _terms(question: Question, solution: Solution | None, heading: Probability, rows: list[States]) -> Iterator[Step]:
    """Each term as a product, in symbols and then in numbers."""
    network, body = question.network, product(*question.needed)
    if network.is_joint or len(rows) > MOST_WRITTEN_TERMS or len(question.needed) > MOST_FACTORS:
        return
    if not heading.targets or any(isinstance(term, Soft) for term in heading.targets):
        return
    for i, states in enumerate(rows):
        term = written_out(network, body, states)
        yield Step("chain rule", "each term is a product" * (not i), term, fixed(heading, states), brief=False)
        if solution:
            yield Step("substitution", "", with_numbers(network, term), brief=False)
            yield Step(
                "arithmetic", "", solution.number(solution.evaluator.value(fixed(body, states)), {}), brief=False
            )


def _tables(question: Question, solution: Solution, heading: Probability, rows: list[States] | None) -> Iterator[Step]:
    summed = joint(question, question.query.targets)
    terms: dict[tuple[int, ...], list[Number]] = {}
    if rows and heading.targets:
        products = solution.evaluator.value(product(*question.needed))
        for states in rows:
            terms.setdefault(tuple(states[v] for v in question.axes), []).append(solution.number(products, states))
        reason = f"select the rows that fit the {'evidence' if question.normalised else 'query'}"
        if rows[0]:
            yield Step(
                "selection", reason, table=tabulated(list(rows[0]), [(heading, values(solution, products))], rows)
            )

    def total(states: States) -> Cell:
        parts = terms.get(tuple(states.values()), [])
        value = solution.number(solution.weights, states, "working" if question.normalised else "answer")
        return (added(*parts), value) if 1 < len(parts) <= MOST_TERMS else (value,)

    reason = f"sum out {named(question.hidden)}" if question.hidden else "the answer"
    if not question.axes and not question.normalised:
        *work, _ = total({})
        reason = "add the rows" if question.events else reason
        yield from (Step("marginalisation", reason, parts, summed) for parts in work)
        yield from result_steps(solution, None if work else summed)
        return
    if question.axes and (question.hidden or not rows):
        yield Step("marginalisation", reason, table=tabulated(question.axes, [(summed, total)]))
    if question.normalised:
        yield from normalising(solution, summed, weights_shown=True)


def _selecting(solved: Solution, wide: Solution | None) -> Iterator[Step]:
    """The answer, from the whole distribution of the variables that the query speaks of."""
    question = solved.question
    if wide and not question.axes:
        events = [Indicator(t) for t in question.query.targets if not isinstance(t, Variable | Do)]
        holds = Evaluator(question.network, SUPPORT).value(product(*events)).over(wide.question.axes)
        fitting = [states for states in assignments(wide.question.axes) if holds[tuple(states.values())]]
        parts: list[Expr] = [wide.number(wide.posterior, states, "answer") for states in fitting]
        if 1 < len(parts) <= MOST_TERMS:
            yield Step("marginalisation", "add the rows that fit the query", added(*parts), question.query)
            yield from result_steps(solved)
            return
    yield from reading_off(solved, "read off the answer")
