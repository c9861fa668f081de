"""Names the mistake in a wrong link, by the first small repair that makes it true."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from symbn.algebra import tree
from symbn.algebra.events import Is
from symbn.algebra.tree import Alpha, Expr, Number, Probability, product
from symbn.checking.chain import Chain, Side
from symbn.checking.judging import Judge
from symbn.checking.meaning import NoValue
from symbn.checking.normalising import query_of
from symbn.checking.repairs import Repairs
from symbn.checking.rounding import figures_in
from symbn.checking.sites import Repair, sites
from symbn.checking.slips import Slips
from symbn.model.errors import SymbnError, listing
from symbn.model.variable import size
from symbn.notation.printer import Printer

_TRIED = 1500  # repairs
_NODES = 100_000  # in all the repairs of one line
_EFFORT = 5_000_000  # multiplies that one diagnosis may take


@dataclass(frozen=True)
class Diagnosis:
    mistake: str
    message: str
    repaired: Expr | None = None
    culprit: Expr | None = None


def diagnosed(judge: Judge, chain: Chain, side: Side, approximate: bool) -> Diagnosis:
    """A wrong diagnosis is worse than none, so every repair is put to the same test as the line."""
    query, symbolic = query_of(chain.head), judge.is_symbolic(chain, side)
    if query and query.given and not side.scaled and judge.holds(chain, Side(side.body, True), approximate):
        evidence = Printer(judge.network)(Probability(query.given))
        message = f"this is not normalised: it still has to be divided by its total, such as {evidence}"
        return Diagnosis("not-normalized", message, product(Alpha(), side.body))
    if not approximate and not symbolic and figures_in(side.body) and judge.holds(chain, side, True):
        return Diagnosis("arithmetic", f"{_both_values(judge, chain, side)}. Rounding to one digit needs ≈")
    stop = max(judge.scales.effort.left - _EFFORT, _EFFORT)
    for repair in _repairs(judge, chain, side, symbolic):
        if judge.scales.effort.left < stop:
            break
        if judge.holds(chain, Side(repair.repaired, side.scaled), approximate):
            repaired = product(Alpha(), repair.repaired) if side.scaled else repair.repaired
            printer = Printer(judge.network)
            message = "".join(w if isinstance(w, str) else printer.under(repair.bound, w) for w in repair.words)
            return Diagnosis(repair.mistake, message, repaired, repair.culprit)
    if not symbolic and not side.scaled and (other := _other_quantity(judge, chain, side, approximate)):
        return other
    worked = not any(isinstance(n, Probability | tree.Named) for s in (chain.last, side) for n in tree.walk(s.body))
    mistake = "arithmetic" if worked and (tree.parts(chain.last.body) or chain.last.scaled) else "other"
    right = None if symbolic else value_shown(judge, _expected(judge, chain, side))
    return Diagnosis(
        mistake, _both_values(judge, chain, side), right and (product(Alpha(), right) if side.scaled else right)
    )


def _repairs(judge: Judge, chain: Chain, side: Side, symbolic: bool) -> Iterator[Repair]:
    """Several repairs may make a line true. The one that departs least from the line before is the likeliest."""
    nodes = list(tree.walk(side.body))
    kinds: list[Slips | Repairs] = [] if symbolic else [Slips(judge.network, chain.before(side), side.body)]
    if any(isinstance(node, Probability | tree.Named) for node in nodes):
        kinds.append(Repairs(judge.network, chain.head, chain.last.body, side.body))
    for kind in kinds:
        repairs = itertools.islice(kind, min(_TRIED, _NODES // len(nodes)))
        yield from sorted(repairs, key=kind.distance)


def _other_quantity(judge: Judge, chain: Chain, side: Side, approximate: bool) -> Diagnosis | None:
    """Numbers that are right, for something else: the reversed probability, or a sum with a term lost."""
    printer, last = Printer(judge.network), chain.last.body
    numbers = [node for node in tree.walk(side.body) if isinstance(node, Number)]
    if len(numbers) == 1 and len((numbers[0].text or "").strip("0.")) < 2 and not isinstance(last, Probability):
        return None  # one digit fits too many things
    options: list[tuple[str, Expr, str]] = []
    if isinstance(last, Probability) and last.given and all(isinstance(t, Is) for t in tree.terms_of(last)):
        turned = Probability(last.given, last.targets)
        options.append(
            ("reversed-conditional", turned, f"this is the value of {printer(turned)}, not of {printer(last)}")
        )
    for site in (site for site in sites(last) if type(site.node) is tree.Add):
        terms = tree.parts(site.node)
        for i, term in enumerate(terms[:16]):
            options.append(
                (
                    "missing-sum",
                    site.put(tree.added(*terms[:i], *terms[i + 1 :])),
                    f"the term {printer(term)} is missing",
                )
            )
    for mistake, expr, message in options[:64]:
        try:
            if judge.scales.amounts_to(
                side.body, judge.scales.meaning().value(expr), approximate, last, judge.scales.meaning()
            ):
                return Diagnosis(mistake, message, value_shown(judge, _expected(judge, chain, side)))
        except SymbnError:
            continue
    return None


def _expected(judge: Judge, chain: Chain, side: Side) -> Expr:
    follows = chain.spoiled and chain.last.scaled == side.scaled
    return chain.last.body if follows else judge.truths(chain, side)[0]


def value_shown(judge: Judge, expr: Expr) -> Expr | None:
    try:
        factor = judge.scales.meaning().value(expr)
    except NoValue:
        return None
    axes = tuple(variable for variable in tree.free(expr) if variable in factor.variables)
    if size(axes) > 8 or len(axes) < len(factor.variables):
        return None
    items = tuple(Number(value, judge.scales.own.exact, "answer") for value in judge.scales.fractions(factor, axes))
    return tree.Vector(items, axes) if axes else items[0]


def _both_values(judge: Judge, chain: Chain, side: Side) -> str:
    printer, expected = Printer(judge.network), _expected(judge, chain, side)
    if loose := [variable.name for variable in tree.free(side.body) if variable not in tree.free(expected)]:
        return f"this depends on {listing(loose)}, and what it should equal does not"
    theirs, ours = value_shown(judge, side.body), value_shown(judge, expected)
    if judge.network.parameters or any(table.cells is None for table in judge.network.tables):
        trial = f": on random tables it is {printer(theirs)}, and should be {printer(ours)}" if theirs and ours else ""
        return "this does not hold for every network of this structure" + trial
    if not theirs or not ours:
        return "this is not equal to the line before"
    theirs = side.body if figures_in(side.body) else theirs
    return f"{'what stands after α' if side.scaled else 'this'} is {printer(theirs)}, and should be {printer(ours)}"
