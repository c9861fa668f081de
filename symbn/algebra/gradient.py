"""The backward pass: the derivative of a plan's value for every table entry at once."""

from collections.abc import Iterator

from symbn.algebra.arithmetic import Factor, left_to_right
from symbn.algebra.evaluation import Evaluator
from symbn.algebra.tree import Entry, Expr, Named, Plan, Product, Sum, factors_of
from symbn.model.variable import Variable


def gradients(evaluator: Evaluator, plan: Plan, seed: Factor, carried: Variable) -> Iterator[tuple[Entry, Factor]]:
    """The derivative of Σ seed × plan for each entry. The seed's `carried` axis is kept, to do several at once.

    The evaluator must have run the plan and kept its named factors.
    """
    join = evaluator.arithmetic.join
    adjoints: dict[str, Factor] = {}

    def toward(target: Factor, adjoint: Factor, other: Factor) -> Factor:
        both = adjoint.variables + other.variables
        return join(adjoint, other, {v for v in both if v not in target.variables and v is not carried})

    def back(body: Expr, adjoint: Factor) -> Iterator[tuple[Entry, Factor]]:
        factors = factors_of(body)
        joins = (body.joins if isinstance(body, Product) else None) or left_to_right(len(factors))
        operands = [evaluator.value(factor) for factor in factors]
        for left, right in joins[:-1]:
            operands.append(join(operands[left], operands[right]))
        found = {len(factors) + len(joins) - 1: adjoint}
        for number, (left, right) in reversed(list(enumerate(joins, len(factors)))):
            above = found.pop(number)
            found[left] = toward(operands[left], above, operands[right])
            found[right] = toward(operands[right], above, operands[left])
        for number, factor in enumerate(factors):
            if isinstance(factor, Named):
                adjoints[factor.name] = found[number]
            elif isinstance(factor, Entry):
                yield factor, found[number]

    yield from back(plan.body, seed)
    for definition in reversed(plan.definitions):
        assert isinstance(definition.value, Sum)
        yield from back(definition.value.body, adjoints.pop(definition.named.name))
