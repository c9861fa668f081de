import itertools
import json
from fractions import Fraction
from random import Random

import numpy as np
import pytest
import sympy
from oracle import EVERYTHING, random_model, random_query

import symbn
from symbn.notation.printer import Printer


def flat(answer):
    return [None if value != value else value for value in answer.to_numpy().flat]


@pytest.mark.parametrize("seed", range(40))
def test_every_kind_of_query(seed):
    random = Random(seed)
    model = random_model(random, zeros=seed % 2 * 0.4)
    network = model.network()
    for _ in range(8):
        asked = random_query(random, model, EVERYTHING)
        expected = asked.expected(model)
        if all(value is None for value in expected):
            for command in (symbn.query, symbn.derive, symbn.formula):
                with pytest.raises(symbn.SymbnError, match="probability zero"):
                    command(network, asked.text)
            continue
        assert flat(symbn.query(network, asked.text, exact=True)) == expected, asked.text
        floats = [np.nan if value is None else float(value) for value in expected]
        assert np.allclose(symbn.query(network, asked.text).to_numpy().ravel(), floats, 1e-12, 0, equal_nan=True)
        for method in ("factor", "enumerate", "eliminate"):
            derivation = symbn.derive(network, asked.text, method=method)
            assert flat(derivation.result) == expected, asked.text
            assert len(json.loads(derivation.render("json"))["result"]) == len(expected)
        assert symbn.compare(network, asked.text).best.cost == derivation.cost.factored


@pytest.mark.parametrize("seed", range(15))
def test_joint_tables(seed):
    random = Random(seed)
    model = random_model(random, size=4)
    table = symbn.joint(model.states, {tuple(world.values()): p for world, p in model.worlds()})
    for _ in range(6):
        asked = random_query(random, model, "free event soft")
        if any(value is not None for value in asked.expected(model)):
            assert flat(symbn.derive(table, asked.text).result) == asked.expected(model)


@pytest.mark.parametrize("seed", range(12))
def test_every_step_equals_the_one_before_once_normalised(seed):
    """Each step is expanded by SymPy, at every state of the query."""
    random = Random(seed)
    model = random_model(random, wide=0.15)
    network = model.network()
    target, *evidence = random.sample(list(model.states), 3)
    seen = {name: random.choice(model.states[name]) for name in evidence}
    query = f"P({target} | {', '.join(f'{n}={v}' for n, v in seen.items())})"
    expected = [
        model.probability(lambda w, s=state: w[target] == s, lambda w: all(w[n] == v for n, v in seen.items()))
        for state in model.states[target]
    ]
    steps = [
        s for s in symbn.derive(network, query).steps if s.expression and "∏" not in Printer(network)(s.expression)
    ]
    checked = 0
    for step in steps[1:]:
        values = [value.doit().xreplace(network.values) for value in step.to_sympy()]
        values = [value.xreplace({s: 1 for s in value.free_symbols if s.name == "α"}) for value in values]
        if step.rule != "marginalisation":  # which still speaks of the joint distribution
            assert [value / sum(values) for value in values] == expected, step.rule
            checked += 1
    assert checked >= 3


@pytest.mark.parametrize("seed", range(30))
def test_explanations(seed):
    random = Random(seed)
    model = random_model(random, denominator=[100, 4][seed % 2])
    names = random.sample(list(model.states), 5)
    seen = {name: random.choice(model.states[name]) for name in names[: seed % 3]}
    evidence = ", ".join(f"{name}={value}" for name, value in seen.items())
    some = names[3:]
    for query, about in [
        (f"MPE({evidence})", [name for name in model.states if name not in seen]),
        (f"MAP({', '.join(some)}{' | ' * bool(seen)}{evidence})", some),
    ]:
        posterior = {
            values: model.probability(
                lambda w, values=values, about=about: tuple(w[name] for name in about) == values,
                lambda w: all(w[name] == value for name, value in seen.items()),
            )
            for values in itertools.product(*(model.states[name] for name in about))
        }
        best = {values for values, p in posterior.items() if p == max(posterior.values())}
        network = model.network()
        derived = symbn.derive(network, query)
        for answer in (
            symbn.query(network, query),
            derived.result,
            symbn.derive(network, query, method="eliminate").result,
        ):
            found = {tuple(one[name] for name in about) for one in answer.explanations}
            assert found == best or (len(found) == 16 and found < best)
            assert float(answer) == pytest.approx(max(posterior.values()))
        assert ("tie" in derived.render()) == (len(best) > 1)


@pytest.mark.parametrize("seed", range(25))
def test_formula_and_sensitivity(seed):
    random = Random(seed)
    model = random_model(random, size=4)
    network, asked = model.network(), random_query(random, model, "event do soft")
    if asked.expected(model) == [None]:
        return
    slopes = symbn.sensitivity(network, asked.text)
    for name in model.states:
        given, state = random.choice(list(model.rows[name])), random.randrange(len(model.states[name]))
        condition = ", ".join(f"{parent}={value}" for parent, value in zip(model.parents[name], given, strict=True))
        entry, row = (f"P({name}={model.states[name][state]}{' | ' * bool(given)}{condition})", model.rows[name][given])

        def at(value, name=name, given=given, row=row, state=state):
            model.rows[name][given] = [
                value if i == state else p * (1 - value) / (1 - row[state]) for i, p in enumerate(row)
            ]
            (answer,), model.rows[name][given] = asked.expected(model), row
            return answer

        step, other = Fraction(1, 10**9), Fraction(37, 101)
        difference = (at(row[state] + step) - at(row[state] - step)) / (2 * step)
        assert slopes.derivative(entry) == pytest.approx(float(difference), abs=1e-9)
        response, symbol = (symbn.sensitivity(network, asked.text, entry, target=at(other)), network.symbol(entry))
        assert response.at(other) == at(other)
        assert response.solution == (other if difference else row[state])
        for nested in (False, True):
            formula = symbn.formula(network, asked.text, [entry], nested)
            assert formula.at({entry: other}) == at(other)
            assert formula.to_function()(np.array([float(other)])) == pytest.approx([float(at(other))])
            slope = sympy.diff(formula.to_sympy(), symbol).xreplace(network.values)
            assert float(slope) == pytest.approx(slopes.derivative(entry), abs=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_formula_in_every_entry(seed):
    random = Random(seed)
    model = random_model(random, size=4, wide=0.2)
    asked, network = random_query(random, model, "state"), model.network()
    for formula in (symbn.formula(network, asked.text, "all"), symbn.formula(model.network(numbers=False), asked.text)):
        expression = formula.to_sympy()
        values = {symbol.name: value for symbol, value in network.values.items()}
        assert [expression.xreplace({s: values[s.name] for s in expression.free_symbols})] == asked.expected(model)
        assert sympy.expand(top := sympy.numer(expression)) == top or expression.is_polynomial()
