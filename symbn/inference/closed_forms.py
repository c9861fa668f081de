"""The two shapes of a closed form: multiplied out and reduced, or nested as the plan left it."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from symbn.algebra import tree
from symbn.algebra.arithmetic import EXACT, Factor
from symbn.algebra.evaluation import Evaluator, restricted, table_of
from symbn.algebra.expansion import entry_at_place, from_cell
from symbn.algebra.planning import Planned
from symbn.algebra.polynomials import Polynomials, Symbols, Unknown
from symbn.algebra.tree import Definition, Entry, Expr, Named, Negative, Number, Parameter, Plan, Power, Ratio
from symbn.inference.possibility import impossible
from symbn.inference.question import Question
from symbn.model import limits
from symbn.model.errors import SymbnError
from symbn.notation.figures import unrounded

Term: TypeAlias = tuple[Fraction, list[tuple[int, int]]]  # a coefficient, and each unknown's number and power


def _quotients(question: Question, planned: Planned, evaluator: Evaluator) -> Iterator[tuple[Any, Any, list[Plan]]]:
    """For each assignment of the free variables: the weight, its total, and the plans that made the two."""
    plans, weights = [planned.plan], evaluator.value(planned.plan)
    total = evaluator.constant(Fraction(1))
    if question.one_pass:
        plans.append(planned.plan)
        total = evaluator.arithmetic.eliminate(weights, question.asked + question.released)
    elif question.normalised:
        plans.append(question.normaliser().plan)
        total = evaluator.value(plans[1])
    asked = restricted(weights, question.wanted)
    if all(value == 0 for value in total.values.flat):
        raise impossible(question)
    for top, bottom in zip(asked.over(question.axes).flat, total.over(question.axes).flat, strict=True):
        yield top, bottom, plans


def leaf_of(unknown: Unknown) -> Expr:
    return Parameter(unknown) if isinstance(unknown, str) else entry_at_place(*unknown)


class Expanded:
    def __init__(self, question: Question, planned: Planned, unknowns: Sequence[Unknown]) -> None:
        self.network, self.unknowns = question.network, unknowns
        ring = Polynomials(unknowns)

        def cleared(plan: Plan) -> Any:
            tables = (table_of(self.network, node) for node in tree.walk(plan) if isinstance(node, Entry))
            return math.prod(ring.denominators.get(table, 1) for table in tables) if ring.denominators else 1

        self.quotients: list[tuple[Any, Any] | None] = []
        for top, bottom, plans in _quotients(question, planned, Evaluator(self.network, ring)):
            top = ring.polynomial(top) * (cleared(plans[1]) if plans[1:] else 1)
            self.quotients.append(_reduced(top, ring.polynomial(bottom) * cleared(plans[0])) if bottom else None)

    def plans(self, scaled: bool) -> list[Plan | None]:
        leaves = [leaf_of(unknown) for unknown in self.unknowns]

        def polynomial(terms: list[Term], scale: Fraction) -> Expr:
            added = []
            for coefficient, powers in sorted(terms, key=lambda term: term[0] < 0):
                size = abs(coefficient) / scale
                number = Number(size, role="working") if scaled else unrounded(size)
                factors = (leaves[i] if power == 1 else Power(leaves[i], power) for i, power in powers)
                term = tree.product(*[number] * (size != 1), *factors)
                added.append(term if coefficient > 0 else Negative(term))
            return tree.added(*added)

        def quotient(top: Any, bottom: Any) -> Plan:
            above, below = _terms(top), _terms(bottom)
            largest = max(abs(coefficient) for coefficient, _ in below)
            scale = largest if scaled and largest > 10**12 else Fraction(1)
            body = polynomial(above, scale)
            return Plan(body if bottom == 1 else Ratio(body, polynomial(below, scale)), ())

        return [None if both is None else quotient(*both) for both in self.quotients]

    def to_sympy(self) -> list[Any]:
        import sympy

        from symbn.notation.symbolic import to_sympy

        symbols = [to_sympy(self.network, leaf_of(unknown)) for unknown in self.unknowns]
        # SymPy keeps factors sorted. Sorting the symbols once is far quicker than letting it sort each term.
        places = {symbol: place for place, symbol in enumerate(sympy.Mul.make_args(sympy.Mul(*symbols)))}

        def monomial(coefficient: Fraction, powers: list[tuple[int, int]]) -> Any:
            number = sympy.Rational(coefficient.numerator, coefficient.denominator)
            if any(power > 1 for _, power in powers):
                return sympy.Mul(number, *(symbols[i] ** power for i, power in powers))
            factors = sorted((symbols[i] for i, _ in powers), key=places.__getitem__)
            return sympy.Mul(*[number] * (coefficient != 1), *factors, evaluate=False)

        def polynomial(value: Any) -> Any:
            return sympy.Add(*(monomial(*term) for term in _terms(value)))

        return [None if both is None else polynomial(both[0]) / polynomial(both[1]) for both in self.quotients]


def _reduced(top: Any, bottom: Any) -> tuple[Any, Any]:
    """Lowest terms: a polynomial over 1, or else whole coefficients with no common factor."""
    if not bottom.is_constant():
        common = top.gcd(bottom)
        top, bottom = top / common, bottom / common
    if bottom.is_constant():
        return top / bottom, bottom / bottom
    coefficients = [EXACT.fraction(c) for c in (*top.coeffs(), *bottom.coeffs())]
    unit = Fraction(math.gcd(*(c.numerator for c in coefficients)), math.lcm(*(c.denominator for c in coefficients)))
    # The sign that makes the denominator positive where every unknown is small, as a probability's is.
    divisor = EXACT.number(unit if bottom.coeffs()[-1] > 0 else -unit)
    return top / divisor, bottom / divisor


def _terms(polynomial: Any) -> list[Term]:
    """The terms, sparsely. FLINT's own `monoms` gives every unknown's power in every term, which is slow."""
    if polynomial == 0:
        return []
    monomials = re.split(" [+-] ", str(polynomial))
    powers = ([(int(i), int(power or 1)) for i, power in re.findall(r"x(\d+)\^?(\d*)", text)] for text in monomials)
    return list(zip(map(EXACT.fraction, polynomial.coeffs()), powers, strict=True))


class Nested:
    """Each entry of each named factor becomes a definition of its own, unless it is a plain number."""

    def __init__(self, question: Question, planned: Planned, unknowns: Sequence[Unknown]) -> None:
        from symbn.notation.symbolic import symbol

        if planned.work > limits.NESTED_MULTIPLIES:
            raise SymbnError(
                f"Even nested, the closed form has {planned.work:,} products, past the limit of "
                f"{limits.NESTED_MULTIPLIES:,}. Use sensitivity for one entry at a time."
            )
        entries = {place: entry_at_place(*place) for place in unknowns if not isinstance(place, str)}
        symbols = {place: symbol(question.network, entry) for place, entry in entries.items()}
        naming = _Naming(question.network, Symbols(symbols))
        self.quotients = [None if b == 0 else (t, b) for t, b, _ in _quotients(question, planned, naming)]
        self.values = naming.values
        self.known: dict[Any, Expr] = {symbols[place]: entry for place, entry in entries.items()}
        self.known |= {name: Named(f"t{number}") for number, name in enumerate(self.values, 1)}

    def plans(self, scaled: bool) -> list[Plan | None]:
        def shown(node: Expr) -> Expr:
            if not isinstance(node, Number):
                return node
            return Number(node.value, role="working") if scaled else unrounded(node.value)

        def as_tree(value: Any) -> Expr:
            return tree.rewritten(from_cell(value, self.known), shown)

        names = (Named(f"t{number}") for number in range(1, len(self.values) + 1))
        definitions = tuple(map(Definition, names, map(as_tree, self.values.values())))
        bodies = (
            both and (as_tree(both[0]) if both[1] == 1 else Ratio(*map(as_tree, both))) for both in self.quotients
        )
        return [Plan(body, definitions) if body else None for body in bodies]

    def to_sympy(self) -> list[Any]:
        import sympy

        whole: dict[Any, Any] = {}
        try:
            for name, value in self.values.items():
                whole[name] = value.xreplace(whole)
            return [both and (sympy.S(both[0]) / sympy.S(both[1])).xreplace(whole) for both in self.quotients]
        except RecursionError:
            raise SymbnError("This form nests too deep for SymPy. Use .at() or .to_function().") from None


class _Naming(Evaluator):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.values: dict[Any, Any] = {}

    def define(self, named: Named, value: Expr) -> None:
        variables, cells = self.value(value)
        names = np.fromiter(map(self._name, cells.flat), object, cells.size)
        self.named[named.name] = Factor(variables, names.reshape(cells.shape))

    def _name(self, cell: Any) -> Any:
        import sympy

        if isinstance(cell, Fraction) or cell.is_Atom:
            return cell
        self.values[name := sympy.Dummy()] = cell
        return name
