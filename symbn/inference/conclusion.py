"""How every method ends: divide by Z, and read off the answer."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from symbn.algebra import tree
from symbn.algebra.arithmetic import Factor
from symbn.algebra.tree import Expr, Normaliser, Number, Probability, Ratio, Sum, Vector, added
from symbn.inference.answer import Answer
from symbn.inference.factoring import defined, nests, subject
from symbn.inference.question import Question
from symbn.inference.solution import Solution
from symbn.inference.steps import Cell, States, Step, Tabulation, tabulated
from symbn.model.variable import assignments, size
from symbn.notation.figures import never_ends

MOST_TERMS = 8  # of a sum that is shown with its value
MOST_WORKED_ROWS = 16
SHORT_FRACTION = 10_000


def widened(question: Question) -> Probability:
    """The query with its released variables free."""
    wide = tree.released(question.query, question.released)
    assert isinstance(wide, Probability)
    return wide


def values(solution: Solution, factor: Factor) -> Callable[[States], Cell]:
    return lambda states: (solution.number(factor, states),)


def answer_table(answer: Answer) -> Tabulation:
    rows = tuple((states, ((number,) if number else (),)) for states, number in answer.items())
    return Tabulation(answer.axes, (answer.query,), rows)


def result_steps(solution: Solution, left: Expr | None = None, reason: str = "") -> Iterator[Step]:
    """The answer in a line, first as a fraction if that is short and its decimal never ends."""
    axes = solution.question.axes
    numbers = [solution.number(solution.answer, states, "answer") for states in assignments(axes)]

    def line(items: list[Number]) -> Expr:
        return Vector(tuple(items), axes) if axes else items[0]

    denominators = [number.value.denominator for number in numbers]
    endless = solution.arithmetic.exact and any(never_ends(number.value) for number in numbers)
    if endless and (solution.fractions or max(denominators) <= SHORT_FRACTION):
        yield Step("arithmetic", "in lowest terms", line([replace(n, role="fraction") for n in numbers]), left)
        left = None
    yield Step("answer", reason, line(numbers), left)


def total_steps(solution: Solution, name: Expr) -> Iterator[Step]:
    """Z from its own plan, where the weights do not sum to it."""
    assert solution.normaliser and solution.total
    plan = solution.normaliser.plan
    if not nests(plan):
        yield from defined(plan)
    reason = "the normalising constant is 1/Z, where Z sums over all that fits the evidence"
    yield Step("marginalisation", reason, tree.inlined(plan) if nests(plan) else plan.body, name)
    if not solution.question.rows:
        yield Step("arithmetic", "", solution.number(solution.total, {}))


def normalising(solution: Solution, heading: Expr, weights_shown: bool = False) -> Iterator[Step]:
    """From the table of weights, which goes by `heading`, to the answer."""
    question, total = solution.question, solution.total
    if total is None:
        yield from reading_off(solution, "the answer")
        return
    ranging = (*question.asked, *question.released)
    axes, wide = (*ranging, *question.rows), widened(question)
    bottom: Expr = Sum(ranging, heading) if question.rows else Normaliser()
    if solution.normaliser:
        bottom = tree.Named("g", tuple(question.rows)) if question.rows else bottom
        yield from total_steps(solution, bottom)
    elif not question.rows:
        few = size(ranging) <= MOST_TERMS
        terms = added(*(solution.number(solution.weights, s) for s in assignments(ranging))) if few else None
        yield Step("normalisation", "Z is the sum of the table", terms or Sum(ranging, heading), bottom)
        yield Step("arithmetic", "", solution.number(total, {}))

    def quotient(states: States) -> Cell:
        if solution.possible and not solution.possible.values[tuple(states[v] for v in solution.possible.variables)]:
            return ()
        division = Ratio(solution.number(solution.weights, states), solution.number(total, states))
        value = solution.number(solution.posterior, states, "answer")
        return (division, value) if size(axes) <= MOST_WORKED_ROWS else (value,)

    reason = "divide by Z" if not question.rows else "divide by the sum for each condition"
    if not axes:
        yield Step("normalisation", reason, quotient({})[0], subject(question))
        yield from result_steps(solution)
        return
    columns = [(heading, values(solution, solution.weights))] * (not weights_shown) + [(wide, quotient)]
    yield Step("normalisation", reason, Ratio(heading, bottom), wide, tabulated(axes, columns))
    if question.released:
        yield from reading_off(solution, "read off the answer")


def reading_off(solution: Solution, reason: str) -> Iterator[Step]:
    if solution.question.axes:
        yield Step("answer", reason, table=answer_table(Answer(solution)))
    else:
        yield from result_steps(solution, subject(solution.question), reason)


def tracing(solution: Solution, told: Callable[[Expr], Expr]) -> Iterator[Step]:
    """The trace back of MPE and MAP. `told` puts a part of the plan as the method has written it."""
    if not solution.question.maximised or not (answer := Answer(solution)).trace:
        return
    for choice in answer.trace.choices:
        variable = choice.variable
        best = " or ".join(variable.states[state] for state in choice.best[:MOST_TERMS])
        reason = f"trace back: the max over {variable} came from {best}" + ", which tie" * (len(choice.best) > 1)
        if variable.size > MOST_TERMS:
            yield Step("trace back", reason)
        else:
            yield Step(
                "trace back", reason, Vector(choice.values, (variable,)), tree.fixed(told(choice.body), choice.states)
            )
    (_, number), ties = next(answer.items()), len(answer.trace.best)
    for states in answer.trace.best:
        several = f"one of {'more than ' * answer.trace.more}{ties} explanations that tie"
        explanation = answer.explained(states)
        yield Step("answer", several if ties > 1 else "the most probable explanation", number, explanation)
