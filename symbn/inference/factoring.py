"""The symbolic steps: from the query to α Σ Σ ∏, and from there to the factored form."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbn.algebra import tree
from symbn.algebra.evaluation import table_of
from symbn.algebra.events import Do, Is, Term
from symbn.algebra.tree import Alpha, Entry, Expr, Marked, Max, Plan, Probability, Sum, fixed, product, summed
from symbn.inference.question import Question, evidence_of
from symbn.inference.steps import Step, named
from symbn.model.errors import counted, listing
from symbn.model.variable import Variable

# Past these, a line would be too long to read.
MOST_FACTORS = 40
MOST_INDICES = 12
NESTED_SUMS, NESTED_FACTORS = 6, 14


def shown(question: Question, expr: Expr) -> Expr:
    """An expression for the question as a derivation writes it: at the states asked about, and after α."""
    expr = fixed(expr, question.at)
    return product(Alpha(), expr) if question.normalised else expr


def subject(question: Question) -> Expr:
    """What the derivation works out."""
    if not question.maximised:
        return question.query
    return Max(tuple(question.maximised), Probability(tuple(question.maximised), question.query.given))


def joint(question: Question, targets: Sequence[Term]) -> Probability:
    """P(targets, evidence), with interventions left after the bar."""
    evidence = evidence_of(question.query)
    return Probability((*targets, *evidence.targets), evidence.given)


def opening(question: Question) -> Iterator[Step]:
    """From the definition to the product of the factors that count."""
    network, maximised = question.network, tuple(question.maximised)
    if question.normalised:
        definition = summed(maximised, joint(question, maximised or question.query.targets), Max)
        reason = "definition of conditional probability"
        yield Step(reason, reason, shown(question, definition))

    everything = question.factors_of(network.tables)
    hidden = tuple(question.summed_in(everything))
    indicators = [*question.events, *question.conditions]
    spoken = {term if isinstance(term, Variable) else term.variable: term for term in _plain_terms(question)}
    causes = tuple(Do(spoken.pop(variable, variable)) for variable in question.cut)
    others = (variable for variable in (*maximised, *hidden) if variable not in question.cut)
    full = Probability((*spoken.values(), *others), causes)

    def over_hidden(body: Expr) -> Expr:
        kind = Sum if len(hidden) <= MOST_INDICES else tree.SumOverHidden
        return shown(question, summed(maximised, summed(hidden, product(*indicators, body), kind), Max))

    summing = f"marginalisation: sum over {named(hidden)}"
    if len(hidden) <= MOST_INDICES and full.targets and (hidden or indicators):
        events = ", with a factor for each event" * bool(indicators)
        yield Step("marginalisation", summing + events if hidden else "a factor for each event", over_hidden(full))
    if network.is_joint:
        return
    if len(hidden) > MOST_INDICES and question.cut:
        yield Step("marginalisation", summing)
    elif not question.cut and len(network.tables) > 1:
        reason = "chain rule, with the network's independences"
        reason = reason if len(hidden) <= MOST_INDICES else f"{summing}; then the {reason}"
        yield Step("chain rule", reason, over_hidden(tree.Factorisation(full.targets)), brief=False)
    yield from _factors(question, everything)
    yield from _prunings(question, everything)


def _plain_terms(question: Question) -> Iterator[Variable | Is]:
    plain = {*question.axes, *question.wanted.values(), *question.observed.values()}
    for term in question.query.targets + question.query.given:
        term = term.setting if isinstance(term, Do) else term
        if isinstance(term, Variable | Is) and term in plain:
            yield term


def _flat(question: Question, factors: Sequence[Expr]) -> Expr | None:
    """The sum of the factors' product, unless it is too long to read."""
    flat, hidden = question.flat(factors), question.summed_in(factors)
    if len(factors) > MOST_FACTORS or len(question.maximised) > MOST_INDICES:
        return None
    if len(hidden) <= MOST_INDICES:
        return shown(question, flat)
    if len(factors) < len(question.factors_of(question.network.tables)) or question.maximised or question.cut:
        return None
    return shown(question, tree.SumOverHidden(tuple(hidden), product(*factors)))


def _factors(question: Question, everything: list[Expr]) -> Iterator[Step]:
    network = question.network
    if question.cut:
        entries = zip(question.entries(network.tables), network.tables, strict=True)
        struck = [tree.Struck(entry) if table.children[0] in question.cut else entry for entry, table in entries]
        reason = f"chain rule, with the factor of {named(question.cut)} struck out: it is set, not caused"
        yield Step("intervention", reason, _flat(question, [*question.events, *question.conditions, *struck]))
    elif written := _flat(question, everything):
        yield Step("chain rule", "one factor for each variable, given its parents", written)
    else:
        yield Step("chain rule", f"the product has {counted(len(everything), 'factor')}, too many to write out")


def _prunings(question: Question, everything: list[Expr]) -> Iterator[Step]:
    if len(question.needed) < len(everything):
        used = {table_of(question.network, f) for f in question.needed if isinstance(f, Entry)}
        barren = [t.children[0] for t in question.network.tables if t not in used]
        barren = [variable for variable in barren if variable not in question.cut]
        sums = f"the sum over {barren[0]} equals" if len(barren) == 1 else f"the sums over {named(barren)} equal"
        reason = f"{sums} 1: nothing asked or observed depends on {'it' if len(barren) == 1 else 'them'}"
        yield Step("sums to one", reason, _flat(question, question.needed))
    if question.absorbed:
        owners = [
            table_of(question.network, f).children[0].name if isinstance(f, Entry) else "an observed event"
            for f in question.absorbed
        ]
        one = len(owners) == 1
        reason = (
            f"the factor{'s' * (not one)} of {listing(owners, most=6)} do{'es' * one} not depend on the query, "
            f"and go{'es' * one} into the normalising constant"
        )
        yield Step("independence", reason, _flat(question, question.kept), rescales=True)


def nests(plan: Plan) -> bool:
    """Whether the plan is small enough to read as one nested expression."""
    leaves = sum(isinstance(node, Entry | tree.Indicator) for node in tree.walk(plan))
    return not plan.definitions or (len(plan.definitions) <= NESTED_SUMS and leaves <= NESTED_FACTORS)


def defined(plan: Plan) -> Iterator[Step]:
    """A step for each named factor."""
    for definition in plan.definitions:
        assert isinstance(definition.value, Sum)
        verb = "maximise over" if isinstance(definition.value, Max) else "sum out"
        reason = f"{verb} {definition.value.variables[0]}"
        yield Step("distributive law", reason, definition.value, left=definition.named)


def pushing(question: Question, plan: Plan) -> Iterator[Step]:
    """The sums pushed inward, one at a time."""
    if not nests(plan):
        narrow = fixed(plan, question.at)
        assert isinstance(narrow, Plan)
        yield Step("distributive law", "each sum is pushed inward as far as it goes, and gets a name")
        yield from defined(narrow)
        yield Step("distributive law", "the factored form", shown(question, plan.body), left=subject(question))
        return
    steps = list(_pushed(question, plan))
    yield from (replace(step, brief=step is steps[-1]) for step in steps)


def _pushed(question: Question, plan: Plan) -> Iterator[Step]:
    factors, before = list(question.kept), question.flat(question.kept)
    for done, definition in enumerate(plan.definitions, 1):
        node = definition.value
        assert isinstance(node, Sum)
        for inside in tree.factors_of(node.body):
            factors.remove(inside)
        factors.append(definition.named)
        body = product(*factors)
        for later in plan.definitions[done:]:
            body = tree.with_parts(later.value, (body,))
        if _same(after := tree.inlined(Plan(body, plan.definitions[:done])), before):
            continue
        before, last = after, tree.Definition(definition.named, Marked(node, definition.named))
        word = "max" if isinstance(node, Max) else "sum"
        reason = f"push the {word} over {node.variables[0]} past the factors that do not mention it"
        if len(factors) == 1:
            reason = f"the {word} over {node.variables[0]} goes innermost"
        marked = tree.inlined(Plan(body, (*plan.definitions[: done - 1], last)))
        yield Step("distributive law", reason, shown(question, marked))


def _same(one: Expr, other: Expr) -> bool:
    """Whether two expressions are written alike: Σ_a Σ_e may be one node or two."""

    def reading(expr: Expr) -> list[object]:
        nodes = [node for node in tree.walk(expr) if not isinstance(node, tree.Product)]
        return [item for node in nodes for item in (node.variables if isinstance(node, Sum) else (node,))]

    return reading(one) == reading(other)
