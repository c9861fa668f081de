"""The values that Russell and Norvig, and Berkeley's CS188, give for the example networks."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy
from oracle import SHARED, needs_shared

import symbn

EXACT = [
    ("burglary", "P(b, j, m)", ["0.00059224259"]),
    ("burglary", "P(¬b, j, m)", ["0.001491857649"]),
    ("burglary", "P(b | j, m)", ["592242590/2084100239"]),
    ("burglary", "P(j | b)", ["0.849017"]),
    ("burglary", "P(B | b)", ["1", "0"]),
    ("dentist", "P(Cavity | toothache ∧ catch)", ["27/31", "4/31"]),
    ("dentist", "P(cavity ∨ toothache)", ["0.28"]),
    ("dentist", "P(Toothache | Cavity)", ["0.6", "0.1", "0.4", "0.9"]),
    ("cavity", "P(Cavity | toothache, catch)", ["27/31", "4/31"]),
    ("cavity", "P(¬toothache, cavity, catch)", ["0.072"]),
    ("weather", "P(T)", ["0.5", "0.5"]),
    ("weather", "P(W)", ["0.6", "0.4"]),
    ("weather", "P(W = s | T = c)", ["0.4"]),
    ("seasons", "P(W | S = winter)", ["0.5", "0.5"]),
    ("sprinkler", "P(wet | sprinkler)", ["0.927"]),
    ("sprinkler", "P(wet | do(sprinkler))", ["0.945"]),
]


@pytest.mark.parametrize(("name", "query", "values"), EXACT)
@pytest.mark.parametrize("method", ["factor", "enumerate", "eliminate"])
def test_exact_values(name, query, values, method):
    derivation = symbn.derive(name, query, method=method)
    assert list(derivation.result.to_numpy().flat) == list(map(Fraction, values))
    assert symbn.check(name, derivation.render(), query).verdict == "right"


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("P(b | a)", "0.373551"),
        ("P(b | a, e)", "0.003268"),
        ("P(b ∨ e | j, m)", "0.459664"),
        ("P(b | soft(J, 0.8, 0.2))", "0.00306728"),
        ("MPE(j, m)", "0.301382"),
    ],
)
def test_rounded_values(burglary, query, value):
    assert f"{float(symbn.query(burglary, query)):.{len(value) - 2}f}" == value


@needs_shared
@pytest.mark.parametrize(
    ("file", "query", "value"),
    [
        ("asia.bif", "P(lung=yes | smoke=yes, dysp=yes)", "0.1483336"),
        ("alarm.bif", "P(HYPOVOLEMIA=TRUE | CVP=HIGH, BP=LOW)", "0.837227"),
    ],
)
def test_real_networks(file, query, value):
    text = symbn.derive(SHARED / "network-files" / file, query).render(digits=len(value) - 2)
    assert text.endswith(f"≈ {value}")
    assert max(map(len, text.splitlines())) <= 100


def test_the_burglary_derivation(burglary):
    derivation = symbn.derive(burglary, "P(b | j, m)")
    assert str(derivation.factored) == "P(b) Σ_a P(j | a) P(m | a) Σ_e P(e) P(a | b, e)"
    assert (
        str(symbn.derive(burglary, "P(b | j, m)", "A,E").factored) == "P(b) Σ_e P(e) Σ_a P(a | b, e) P(j | a) P(m | a)"
    )
    for part in ("2 × 2 × 5 = 20", "1 + 2 × 3 = 7", "4 × 4 = 16", "4 + 2 + 2 + 1 = 9", "≈ 0.284172"):
        assert part in derivation.render()
    naive, factored = derivation.naive.to_sympy(), derivation.factored.to_sympy()
    assert sympy.expand(naive.doit() - factored.doit()) == 0
    for form in (
        naive.doit().subs(burglary.values),
        factored.subs(burglary.values),
        factored.xreplace(burglary.values),
    ):
        assert form == sympy.Rational("0.00059224259")


@pytest.mark.parametrize(
    ("query", "naive", "factored"), [("P(b | j, m)", 16, 9), ("P(B | j, m)", 32, 16), ("P(J | b)", 64, 8)]
)
def test_multiplies(burglary, query, naive, factored):
    cost = symbn.derive(burglary, query).cost
    assert (cost.naive.multiplies, cost.factored.multiplies) == (naive, factored)


def test_each_step_names_its_rule(burglary):
    rules = [step.rule for step in symbn.derive(burglary, "P(J | b)").steps]
    assert rules[:7] == [
        "definition of conditional probability",
        "marginalisation",
        "chain rule",
        "chain rule",
        "sums to one",
        "independence",
        "distributive law",
    ]
    assert "Bayes' rule" in [step.rule for step in symbn.derive("two-tests", "P(c | t1)").steps]


def test_no_alpha_without_evidence_and_no_numbers_without_tables():
    text = symbn.derive("cavity", "P(¬toothache, cavity, catch)").render()
    assert "α" not in text
    assert "Σ" not in text
    assert "= 0.2 × 0.4 × 0.9" in text
    derivation = symbn.derive("exam", "P(A | g)")
    assert derivation.result is None
    assert [step.rule for step in derivation.steps[-2:]] == ["distributive law", "remark"]


def test_the_three_steps_of_enumeration():
    derivation = symbn.derive("seasons", "P(W | winter)")
    assert [len(step.table.rows) for step in derivation.steps if step.table] == [4, 2, 2]
    assert "0.1 + 0.15 = 0.25" in derivation.render()


def test_explanation(burglary):
    assert symbn.query(burglary, "MPE(j, m)").explanations == [
        {"Burglary": "false", "Earthquake": "false", "Alarm": "true"}
    ]
    with pytest.raises(symbn.SymbnError, match="may not cross"):
        symbn.derive(burglary, "MAP(B | j)", order="B,E")


def test_closed_form_and_sensitivity(burglary):
    p = burglary.symbol("P(b)")
    assert symbn.formula(burglary, "P(b | j, m)", ["P(b)"]).to_sympy() == 592242590 * p / (590749239 * p + 1493351)
    response = symbn.sensitivity(burglary, "P(b | j, m)", "P(b)", "1/2")
    assert (round(response.derivative, 3), round(float(response.solution), 8)) == (203.622, 0.00251518)
    assert symbn.sensitivity(burglary, "P(b | j, m)")[0].entry == "P(b)"
    assert symbn.sensitivity(burglary, "P(b | j, m)", "P(e)", 0.9).solution is None


def test_entries_kept_from_one_row():
    network = symbn.loads("X in {a, b, c}\nY\nP(X) = .2, .3, .5\nX | P(y)\na | .1\nb | .5\nc | .9")
    with pytest.warns(symbn.SymbnNotice, match="share a row"):
        formula = symbn.formula(network, "P(y)", ["P(X=a)", "P(X=b)"])
    assert formula.at({"P(X=a)": 0.6}) == Fraction("0.06") + Fraction("0.15") + Fraction("0.09")
    with pytest.raises(symbn.SymbnError, match="more than 1"):
        formula.at({"P(X=a)": 0.9})


def test_an_answer_acts_as_a_number(burglary):
    answer = symbn.query(burglary, "P(b | j, m)")
    assert (f"{answer:.3f}", round(answer, 2), np.array(answer).dtype) == ("0.284", 0.28, float)
    for misuse in (lambda: symbn.query(burglary, "P(B)")[0], lambda: symbn.query(burglary, "P(B)", {"J": True})):
        with pytest.raises(symbn.SymbnError):
            misuse()


def test_parameters():
    p, q, s = sympy.symbols("p q s")
    assert sympy.cancel(symbn.formula("screening", "P(d | t)").to_sympy() - p * s / (p * s + (1 - p) * q)) == 0
    values = {"p": 0.01, "s": "90%", "q": "1/5"}
    assert symbn.formula("screening", "P(d | t)").at(values) == Fraction(1, 23)
    assert symbn.query(symbn.load("screening").with_values(values), "P(d | t)", exact=True)[()] == Fraction(1, 23)
    with pytest.raises(symbn.SymbnError, match="--set"):
        symbn.query("screening", "P(d | t)")
    odds = symbn.loads("P(a) = k / (1 + k)\nP(b | a) = 1 / (2 + k)\nP(b | ¬a) = 1/2")
    k = sympy.Symbol("k")
    assert sympy.cancel(symbn.formula(odds, "P(a | b)").to_sympy() - 2 * k / (3 * k + 2)) == 0
    assert sympy.cancel(symbn.formula(odds, "P(a ∨ b)").to_sympy() - (2 * k + 1) / (2 * k + 2)) == 0


def test_free_parameters(burglary):
    assert "Free parameters: 10, against 31" in burglary.render()
    assert (symbn.load("cavity").free_parameters, symbn.load("dentist").free_parameters) == (5, 7)


def test_the_cavity_network_is_the_dentist_table():
    tables = (symbn.query(name, "P(Cavity, Toothache, Catch)", exact=True).to_numpy() for name in ("cavity", "dentist"))
    assert np.array_equal(*tables)


def test_a_plain_answer_needs_no_sympy():
    code = "import symbn, sys; print(symbn.derive('burglary', 'P(b | j, m)')); sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-X", "utf8", "-c", code], capture_output=True).returncode == 0
