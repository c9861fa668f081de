import gzip
import json
import os
import subprocess
import sys
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from oracle import SHARED, needs_shared, random_model

import symbn
from symbn import Node
from symbn.formats.catalogue import examples
from symbn.model import limits
from symbn.notation.names import quoted

pytestmark = pytest.mark.filterwarnings("ignore::symbn.SymbnNotice")
EXPECTED = json.loads((SHARED / "network-files/expected.json").read_text("utf-8")) if SHARED.is_dir() else {}

# One network in each format: C has the parents A and B, and its rows are these.
ROWS = [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7], [0.4, 0.6]]
BIF = """// a comment
network "n" { property "a; b" ; }
variable A { type discrete [ 2 ] { t, f }; property position = (1, 2) ; }
variable "B" { type discrete[2] { "t" "f" }; }
variable C { /* another */ type discrete [ 2 ] { t, f }; }
probability ( A ) { table 0.5, 0.5; }
probability ( "B" ) { default 0.5 0.5; }
probability ( C %s }"""
XML = """<?xml version="1.0"?><!DOCTYPE BIF [<!ELEMENT BIF (NETWORK)*>]>
<BIF VERSION="0.3" xmlns="urn:x"><NETWORK><NAME>n</NAME>
<VARIABLE TYPE="nature"><NAME> A </NAME><OUTCOME>t</OUTCOME><OUTCOME>f</OUTCOME></VARIABLE>
<VARIABLE><NAME>B</NAME><OUTCOME/><OUTCOME/></VARIABLE>
<VARIABLE><NAME>C</NAME><OUTCOME>t</OUTCOME><OUTCOME>f</OUTCOME></VARIABLE>
<DEFINITION><FOR>A</FOR><TABLE>.5 .5</TABLE></DEFINITION><DEFINITION><FOR>B</FOR><TABLE>.5 .5</TABLE></DEFINITION>
<DEFINITION><FOR>C</FOR><GIVEN>A</GIVEN><GIVEN>B</GIVEN><TABLE>.1 .9 <!-- 7 --> .2 .8 .3 .7 .4 .6</TABLE></DEFINITION>
</NETWORK></BIF>"""
NET = """net { name = "a % b {"; }
node A { states = ("t" "f"); } discrete node B { subtype = interval; states = ("" ""); state_values = (0 1 2); }
node C { states = (t f); }
potential (A) { data = (0.5 0.5); experience = 3; } potential (B |) { data = (0.5 0.5); }
potential (C | A B) { data = (((.1 .9) % t t
(.2 .8)) ((.3 .7) (.4 .6))); }"""
STATES = '<state id="t"/><state id="f"/>'
XDSL = f"""<smile><nodes><cpt id="A">{STATES}<probabilities>.5 .5</probabilities></cpt>
<cpt id="B">{STATES}<probabilities>.5 .5</probabilities></cpt>%s</nodes>
<extensions><genie app="%s"/></extensions></smile>"""
CPT = f'<cpt id="C">{STATES}<parents>A B</parents><probabilities>%s</probabilities></cpt>'
UAI = "BAYES\n3\n2 2 2\n3\n1 0\n1 1\n3 0 1 2\n2 .5 .5\n2 .5 .5\n8 .1 .9 .2 .8 .3 .7 .4 .6"
CSV = "T,W,P\nhot,sun,0.4\nhot,rain,0.1\ncold,sun,0.2\ncold,rain,0.3\n"
SAMPLES = [
    ("bif", BIF % "| A, B ) { (f, f) .4, .6; (f, t) .3, .7; (t,f) .2 .8; ( t t ) .1, .9;"),
    ("bif", BIF % "| A, B ) { default .4, .6; (t, t) .1, .9; (t, f) .2, .8; (f, t) .3, .7;"),
    ("bif", BIF % "A B ) { table .1 .2 .3 .4 .9 .8 .7 .6;"),
    ("xml", XML),
    ("net", NET),
    ("net", f"class N {{ inputs = (); {NET.partition('}')[2]} }}"),
    ("xdsl", XDSL % (CPT % ".1 .9 .2 .8 .3 .7 .4 .6", "GeNIe")),
    ("xdsl", XDSL % (CPT % ".1 .9 .3 .7 .2 .8 .4 .6", "aGrUM 3.3.1")),
    ("uai", UAI),
]


def same(one, other):
    def described(network):
        variables = [(v.name, v.states) for v in network.variables.values()]
        return variables, [(str(t), t.cells and t.exact.tolist()) for t in network.tables]

    return described(one) == described(other)


@pytest.mark.parametrize(("format", "text"), SAMPLES, ids=range(len(SAMPLES)))
def test_each_format_s_order(tmp_path, format, text):
    (file := tmp_path / f"n.{format}.gz").write_bytes(gzip.compress(text.encode()))
    assert np.allclose(symbn.load(file).tables[2].floats.reshape(4, 2), ROWS)


def test_deterministic_and_noisy_max_nodes():
    either = f'<deterministic id="C">{STATES}<parents>A B</parents>'
    either += "<resultingstates>t t t f</resultingstates></deterministic>"
    assert symbn.loads(XDSL % (either, ""), "xdsl").tables[2].floats[..., 0].tolist() == [[1, 1], [1, 0]]
    noisy = f"""<noisymax id="C">{STATES}<parents>A B</parents><strengths>0 1 1 0</strengths>
        <parameters>.8 .2 0 1 .5 .5 0 1 .1 .9</parameters></noisymax>"""
    escapes = symbn.loads(XDSL % (noisy, ""), "xdsl").tables[2].floats[..., 1]
    assert np.allclose(escapes, [[0.2 * 0.9, 0.2 * 0.5 * 0.9], [0.9, 0.5 * 0.9]])


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        ("bif", BIF % "| A ) { (t) .1, .9;", "no row for A=f"),
        ("bif", BIF % "| A ) { (t) .1, .9; (t) .1, .9;", "two rows for A=t"),
        ("bif", BIF % "| A ) { table .1, .9, .2, .8;", "sums to 0.3"),
        ("bif", BIF % "| D ) { table .1, .9;", "D is not declared"),
        ("bif", BIF % ") { table nan, 1;", "not a number"),
        ("bif", (BIF % ") { table .1, .9;")[:-1], "line 8"),
        ("xml", XML.replace('"nature"', '"decision"'), r"decision nodes \(A\)"),
        ("xml", '<!DOCTYPE a [<!ENTITY x "y">]><BIF>&x;</BIF>', "never expanded"),
        ("xml", '<!DOCTYPE a [<!ENTITY x SYSTEM "secret.txt">]><BIF>&x;</BIF>', "never expanded"),
        ("net", NET.replace("discrete node", "continuous node"), r"continuous nodes \(B\)"),
        ("net", NET + "utility U { }", r"utility nodes \(U\)"),
        ("xdsl", XDSL % ('<decision id="D"/>', ""), r"decision nodes \(D\)"),
        ("xdsl", XDSL % ('<cpt id="D" dynamic="plate"/>', ""), r"dynamic nodes \(D\)"),
        ("xdsl", XDSL % (CPT % "", "aGrUM 4.0.0"), "wrong order"),
        ("uai", UAI.replace("BAYES", "MARKOV"), "Markov network"),
        ("uai", "BAYES 1 999999999 1 1 0", "cut short"),
        ("csv", CSV.replace("0.4", "0.8"), "sums to 1.4"),
        ("csv", CSV.replace("0.", "0,"), "decimal comma"),
        ("csv", CSV.replace("cold,rain,0.3", "cold,sun,0.3"), "line 3: Only this row has W=rain"),
        ("csv", "T,sun,rain\nhot,0.4,0.1\ncold,0.2,0.3", "a row of its own"),
        ("csv", CSV + "Total,,1\n", "line 6"),
        ("csv", CSV.partition("\n")[2], "names each variable"),
    ],
    ids=lambda text: text[-12:],
)
def test_refusals(format, text, message):
    with pytest.raises(symbn.SymbnError, match=message):
        symbn.loads(text, format)


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace(",", "\t"),
        CSV.replace("P", "P(T,W)"),
        ",T,W,P\n0,hot,sun,0.4\n1,hot,rain,0.1\n2,cold,sun,0.2\n3,cold,rain,0.3",
        "Weather, as measured,\n\n" + CSV.replace("\nc", "\n,,\nc"),
        'Probability,T,W\n40%,hot,sun\n10 %,hot,rain\n"0,2",cold,sun\n3/10, cold , rain',
    ],
)
def test_csv_as_spreadsheets_save_it(text):
    assert same(symbn.loads(text, "csv"), symbn.load("weather"))


@needs_shared
@pytest.mark.parametrize("name", EXPECTED)
def test_real_files(name, tmp_path):
    expected, path = EXPECTED[name], SHARED / "network-files" / name
    if expected["expect"] == "refuse":
        with pytest.raises(symbn.SymbnError, match=name):
            symbn.load(path)
        return
    network = symbn.load(path)
    assert len(network.variables) == expected["variables"]
    assert network.has_numbers == (expected["expect"] != "structure-only")
    for variable, prior in expected.get("priors", {}).items():
        assert np.allclose(symbn.query(network, f"P({quoted(variable)})").to_numpy(), prior, atol=1e-8)
    symbn.save(network, tmp_path / "copy.bn")
    assert same(network, symbn.load(tmp_path / "copy.bn"))


@pytest.mark.parametrize("ending", ["bn", "bif", "net", "bif.gz"])
@pytest.mark.parametrize("seed", range(4))
def test_saving_and_loading_is_exact(tmp_path, ending, seed):
    network = random_model(Random(seed), zeros=0.2, denominator=[97, 100][seed % 2]).network(numbers=seed > 0)
    symbn.save(network, tmp_path / f"n.{ending}")
    assert same(network, symbn.load(tmp_path / f"n.{ending}"))


@pytest.mark.parametrize("ending", ["bn", "bif", "net"])
def test_odd_states_are_saved(tmp_path, ending):
    states = [
        "(1,20]",
        "<5",
        ">=7.5",
        "Asy/Patch",
        "a//b",
        "x y",
        "P",
        "50%",
        "#1",
        "->",
        "a|b",
        "{",
        "property",
        "B=t",
    ]
    child = Node("P", lambda state: Fraction(len(state), 9), ["in"])
    network = symbn.build(Node("in", [Fraction(1, len(states))] * len(states), states=states), child)
    symbn.save(network, tmp_path / f"n.{ending}")
    assert same(network, symbn.load(tmp_path / f"n.{ending}"))


@pytest.mark.parametrize("name", examples())
def test_every_example_is_saved_as_bn(tmp_path, name):
    symbn.save(name, tmp_path / "n.bn")
    assert same(symbn.load(name), symbn.load(tmp_path / "n.bn"))


def test_what_a_format_cannot_hold(tmp_path, monkeypatch):
    (file := tmp_path / "n.bif").write_text("old")
    for name, message in [("screening", "parameters"), ("weather", "joint table")]:
        with pytest.raises(symbn.SymbnError, match=message):
            symbn.save(name, file)

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full_disk)
        with pytest.raises(symbn.SymbnError, match="No space"):
            symbn.save("exam", file)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    with pytest.warns(symbn.SymbnNotice, match="no short names"):
        symbn.save("burglary", file)


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_the_limits_hold_under_a_cap_on_memory_and_time(tmp_path):
    import resource

    with gzip.open(tmp_path / "bomb.bn.gz", "wb", compresslevel=1) as file:
        for _ in range(limits.FILE_BYTES // 10**7 + 1):
            file.write(b" " * 10**7)
    parents = [f"P{i}" for i in range(30)]
    (tmp_path / "wide.bn").write_text(", ".join(parents) + " -> C")
    variables = "".join(f"variable {name} {{ type discrete [2] {{a, b}}; }}\n" for name in [*parents, "C"])
    (tmp_path / "wide.bif").write_text(f"{variables}probability (C | {', '.join(parents)}) {{ default 0.5, 0.5; }}")
    (tmp_path / "deep.bn").write_text("P(a) = " + "(" * 10**5 + "1" + ")" * 10**5)
    (tmp_path / "power.bn").write_text("P(a) = (((p + q + 1)^99)^99)^99")
    for path in tmp_path.iterdir():
        run = subprocess.run(
            [sys.executable, "-m", "symbn", "show", path],
            capture_output=True,
            text=True,
            timeout=60,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1500 * 10**6,) * 2),
        )
        assert (run.returncode, "limit" in run.stderr) == (2, True), run.stderr


def test_pyagrum_objects_and_files(tmp_path):
    pyagrum = pytest.importorskip("pyagrum")
    pyagrum.initRandom(1)
    model = pyagrum.fastBN("A[3]->C{x|y}<-B[4];C->D;A->D")
    pyagrum.saveBN(model, str(tmp_path / "n.xdsl"))
    for network in (model, tmp_path / "n.xdsl"):
        expected = pyagrum.getPosterior(model, evs={"D": 1}, target="B").tolist()
        assert np.allclose(symbn.query(network, "P(B | D=1)").to_numpy(), expected, atol=1e-5)


def test_pgmpy_objects():
    pytest.importorskip("pgmpy")
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.models import DiscreteBayesianNetwork

    model = DiscreteBayesianNetwork([("A", "B")])
    model.add_cpds(
        TabularCPD("A", 2, [[0.2], [0.8]], state_names={"A": ["x", "y"]}),
        TabularCPD("B", 2, [[0.1, 0.7], [0.9, 0.3]], ["A"], [2], state_names={"B": ["u", "v"], "A": ["y", "x"]}),
    )
    assert float(symbn.query(model, "P(B=u)")) == pytest.approx(0.2 * 0.7 + 0.8 * 0.1)
    with pytest.raises(symbn.SymbnError, match="not a discrete Bayesian network"):
        symbn.load(object())
