"""Faults that users report in other tools, and the limits."""

import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from oracle import chain, grid

import symbn
from symbn import Node


def with_children(likelihoods):
    children = [Node(f"C{i}", pair, ["A"]) for i, pair in enumerate(likelihoods)]
    return symbn.build(Node("A", 0.3), *children), ", ".join(f"c{i}" for i in range(len(children)))


@pytest.mark.parametrize("count", [120, 2000])
def test_many_unlikely_observations(count):
    network, evidence = with_children([[0.001, 0.001001]] * count)
    expected = float(Fraction(3, 10) / (Fraction(3, 10) + Fraction(7, 10) * Fraction(1001, 1000) ** count))
    assert float(symbn.query(network, f"P(a | {evidence})")) == pytest.approx(expected, rel=1e-9)
    assert float(symbn.derive(network, f"P(a | {evidence})").result) == pytest.approx(expected, rel=1e-9)
    slope = expected * (1 - expected) / (0.3 * 0.7)
    assert symbn.sensitivity(network, f"P(a | {evidence})").derivative("P(a)") == pytest.approx(slope, rel=1e-6)


def test_evidence_that_cancels_out():
    network, evidence = with_children([[0.9, 0.001]] * 1000 + [[0.001, 0.9]] * 1000)
    assert float(symbn.query(network, f"P(a | {evidence})")) == pytest.approx(0.3, rel=1e-8)


def test_a_tiny_probability_never_prints_as_zero():
    network, evidence = with_children([[0.001, 0.001]] * 200)
    answer = symbn.query(network, f"P({evidence})")
    assert answer.render().endswith("≈ 1e-600")
    shown = json.loads(answer.render("json"), parse_float=Decimal)["result"][0]["probability"]
    assert abs(shown / Decimal("1e-600") - 1) < 1e-9
    assert symbn.query(symbn.loads("P(a) = 1e-400"), "P(a)").render() == "P(a) ≈ 1e-400"


def test_an_underflow_beside_a_true_zero():
    rare = [Node(f"C{i}", [0.001, 0.5, 0], ["A"]) for i in range(150)]
    network = symbn.build(Node("A", [0.2, 0.3, 0.5], states="xyz"), *rare)
    found = [
        number.value for _, number in symbn.query(network, f"P(A | {', '.join(f'c{i}' for i in range(150))})").items()
    ]
    assert float(found[0] / (Fraction(2, 3) * Fraction(1, 500) ** 150)) == pytest.approx(1)
    assert found[2] == 0


def test_nearly_certain_is_not_certain():
    assert symbn.query(symbn.loads("P(a) = 0.999999996"), "P(a)").render() == "P(a) ≈ 0.999999996"


@pytest.mark.parametrize("query", ["P(A | ¬b)", "P(A | b, ¬b)", "P(a ∨ b | ¬b)", "MPE(¬b)", "P(A | soft(B, 0, 1))"])
@pytest.mark.parametrize("command", [symbn.query, symbn.derive, symbn.compare])
def test_impossible_evidence(query, command):
    with pytest.raises(symbn.SymbnError, match="probability zero"):
        command(symbn.loads("P(a) = 0.3\nP(b) = 1"), query)


def test_an_impossible_row_is_undefined():
    answer = symbn.query(symbn.loads("P(a) = 0.3\nP(b) = 1"), "P(a | B)")
    assert np.array_equal(answer.to_numpy(), [0.3, np.nan], equal_nan=True)
    assert [row["probability"] for row in json.loads(answer.render("json"))["result"]] == [0.3, None]
    assert "undefined" in answer.render()


def test_identical_children_both_count_and_order_changes_nothing(burglary):
    network, evidence = with_children([[0.9, 0.2]] * 2)
    assert symbn.query(network, f"P(a | {evidence})", exact=True)[()] == Fraction(243, 271)
    assert float(symbn.query(burglary, "P(a, b)")) == float(symbn.query(burglary, "P(b, a)"))
    assert np.array_equal(symbn.query(burglary, "P(A, B)").to_numpy(), symbn.query(burglary, "P(B, A)").to_numpy().T)
    turned = symbn.loads("P(b)=.001\nP(e)=.002\nE B | P(a)\nt t | .95\nf t | .94\nt f | .29\nf f | .001")
    assert symbn.query(turned, "P(b | a)", exact=True)[()] == symbn.query(burglary, "P(b | a)", exact=True)[()]


def test_a_chain_of_ten_thousand():
    network, query = chain(10_000), "P(x9999 | x0)"
    assert float(symbn.query(network, query)) == pytest.approx(2 / 3)
    derivation = symbn.derive(network, query, exact=True)
    assert derivation.result[()] == Fraction(2, 3) + Fraction(7, 10) ** 9999 / 3
    assert "f9998" in derivation.render()
    assert len(json.loads(derivation.render("json"))["result"][0]["exact"]) > 19_000


def test_a_grid_is_swept_in_about_its_width():
    network, tight = grid(17), symbn.Budget(memory=8 * 2**20)
    swept = symbn.query(network, "P(X0_0 | X16_16=true)", budget=tight)
    assert swept.to_numpy() == pytest.approx(symbn.derive(network, "P(X0_0 | X16_16=true)").result.to_numpy())


def test_a_grid_is_refused_but_still_counted():
    network = grid(40)
    with pytest.raises(symbn.SymbnError, match=r"needs about .* multiplies, and its largest table has .* entries"):
        symbn.query(network, "P(X39_39)")
    comparison = symbn.compare(network, "P(X39_39)")
    assert comparison.naive.cost.multiplies == 2**1600 * 1599
    assert 2**40 < comparison.best.cost.multiplies < 2**100


def test_the_limits_can_be_moved():
    with pytest.raises(symbn.SymbnError, match="--max-multiplies"):
        symbn.derive(grid(6), "P(X5_5)", budget=symbn.Budget(multiplies=100))
    with pytest.raises(symbn.SymbnError, match="--max-memory"):
        symbn.query(grid(6), "P(X5_5)", budget=symbn.Budget(memory=100))


def test_floats_past_the_stated_cost_unless_exact():
    network = chain(400)
    assert not symbn.derive(network, "P(x399)").result.exact
    assert symbn.derive(network, "P(x399)", exact=True).result.exact


def test_a_closed_form_too_large_to_expand_points_to_the_nested_one():
    network = chain(40)
    with pytest.raises(symbn.SymbnError, match="--nested"):
        symbn.formula(network, "P(x39)", "all")
    nested = symbn.formula(network, "P(x39)", "all", nested=True)
    assert nested.at() == symbn.query(network, "P(x39)", exact=True)[()]
    assert len(nested.render()) < 10_000
