"""Judges each link of a chain by what it means, so that any sound route is right."""

from dataclasses import dataclass, field
from fractions import Fraction

from symbn.algebra import tree
from symbn.algebra.arithmetic import Factor
from symbn.algebra.events import Do, Is, mentioned
from symbn.algebra.tree import Alpha, Expr, Normaliser, Number, Probability, Ratio
from symbn.checking.comparing import Scales
from symbn.checking.meaning import Key, Meaning, NoValue, key_of
from symbn.checking.normalising import by_definition, other_states, query_of, unscaled, usual_weights
from symbn.checking.rounding import figures_in, is_final
from symbn.checking.worlds import World
from symbn.inference.question import evidence_of
from symbn.model.variable import Variable, assignments, size


@dataclass(frozen=True)
class Side:
    """An expression without its α, and whether it had one."""

    body: Expr
    scaled: bool = False

    @staticmethod
    def of(expr: Expr, proportional: bool = False) -> "Side":
        body = unscaled(expr)
        return Side(body or expr, proportional or body is not None)


@dataclass
class Chain:
    """What has been said so far of one quantity, its `head`."""

    head: Expr
    last: Side
    spoiled: bool = False  # a link was wrong, and what came after has only followed from it
    proportional: bool = False  # after ∝, α goes without saying
    weights: list[Expr] = field(default_factory=list)  # what last stood after α in symbols, if anything
    settled: bool = False  # a number has stood after α, which fixes the constant for the other states

    def before(self, side: Side) -> Expr:
        """What a side was worked out from. For another state of a query, that is the first state's expression."""
        return self.weights[0] if side.scaled and self.weights and self.last.body is self.head else self.last.body


class Judge:
    def __init__(self, scales: Scales) -> None:
        self.scales, self.network, self.definitions = scales, scales.network, scales.definitions
        self.context: Chain | None = None  # the conditional probability that α and Z now belong to
        self.answered: set[Key] = set()
        self.derived: set[Key] = set()

    def start(self, head: Expr) -> Chain:
        side = Side.of(head)
        if side.scaled and tree.free(side.body):  # α ⟨x, y⟩ needs no query to mean something
            head = Ratio(side.body, tree.Sum(tree.free(side.body), side.body))
        chain = Chain(head, side, weights=[side.body] * side.scaled)
        if (query := query_of(head)) and any(not isinstance(term, Do) for term in query.given):
            if self.context and self._same_question(self.context.head, head):
                chain.weights = [self._moved(weight, self.context.head, head) for weight in self.context.weights[:1]]
                chain.settled = self.context.settled
            elif isinstance(head, tree.Entry) and self.context:
                return chain  # looking an entry up does not change the subject
            self.context = chain
        return chain

    # Whether a side is true

    def verdict(self, chain: Chain, side: Side, approximate: bool) -> str:
        """right, rounded (right only by the writer's own rounded figures), coincidence, follows or wrong."""
        if self._has_normaliser(chain.head, side.body):
            return self._normaliser(chain, side, approximate)
        if self.is_symbolic(chain, side):
            general = self.scales.general(chain.head, side.body)
            if self.sound(chain, side, general):
                return "right"
            if self._same_as_last(chain, side):
                return "follows" if chain.spoiled else "right"
            return (
                "coincidence"
                if general is not self.scales.own and self.sound(chain, side, self.scales.own)
                else "wrong"
            )
        return self._in_numbers(chain, side, approximate)

    def holds(self, chain: Chain, side: Side, approximate: bool) -> bool:
        """Whether a repaired side would do: in general if it is symbolic, and given any earlier mistake."""
        try:
            if self.is_symbolic(chain, side) and not self._has_normaliser(chain.head, side.body):
                general = self.scales.general(chain.head, side.body)
                return self.sound(chain, side, general) or (chain.spoiled and self._same_as_last(chain, side))
            return self.verdict(chain, side, approximate) != "wrong"
        except NoValue:
            return False

    def is_symbolic(self, chain: Chain, side: Side) -> bool:
        return self.definitions.is_symbolic(side.body) and self.definitions.is_symbolic(chain.head)

    def sound(self, chain: Chain, side: Side, world: World) -> bool:
        head = self.widened(chain.head, side.body)
        if not side.scaled:
            return self.scales.identical(side.body, head, world)
        if not isinstance(head, tree.Max) and self.scales.proportional(side.body, head, head, world):
            return True
        if world is self.scales.own and other_states(head):  # one state's number may match by chance
            return False
        return any(self.scales.identical(side.body, weight, world) for weight in usual_weights(self.network, head))

    def _same_as_last(self, chain: Chain, side: Side) -> bool:
        last = chain.last
        if not self.definitions.is_symbolic(last.body) or last.body is chain.head or last.scaled != side.scaled:
            return False
        world = self.scales.general(last.body, side.body)
        return self.scales.identical(side.body, last.body, world) or (
            side.scaled and self.scales.proportional(side.body, last.body, chain.head, world)
        )

    def _in_numbers(self, chain: Chain, side: Side, approximate: bool) -> str:
        scales, before = self.scales, chain.before(side)
        true = scales.meaning()
        targets = [true.value(target) for target in self.truths(chain, side)]
        if any(scales.amounts_to(side.body, target, approximate, before, true) for target in targets):
            return "right"
        figures = (scales.figures.get(n.value) for n in tree.walk(side.body) if isinstance(n, Number))
        if figures_in(side.body) is None and any(figure and figure.mistaken for figure in figures):
            if any(scales.amounts_to(scales.corrected(side.body), t, approximate, before, true) for t in targets):
                return "follows"
        for source in self._sources(chain, side):
            writers = scales.writers()
            try:
                if scales.amounts_to(side.body, writers.value(source), approximate, before, writers):
                    return "follows" if chain.spoiled or not scales.mistaken.isdisjoint(writers.believed) else "rounded"
            except NoValue:
                continue
        return "wrong"

    def truths(self, chain: Chain, side: Side) -> list[Expr]:
        """What the side should equal. After α, that is what stood there before or else the joint probability."""
        head = self.widened(chain.head, side.body)
        if not side.scaled:
            return [head]
        found = [self._moved(weight, chain.head, head) for weight in chain.weights]
        return (found if chain.settled else found + usual_weights(self.network, head)) or [chain.last.body]

    def _sources(self, chain: Chain, side: Side) -> list[Expr]:
        """What the writer may have worked the side out from, with their own figures."""
        last = chain.last
        if last.scaled == side.scaled and (last.body is not chain.head or self.scales.beliefs):
            direct = [last.body]
        elif last.scaled and not side.scaled:
            direct = self._normalised(chain, last.body)
        else:
            direct = self.truths(chain, side) if self.scales.beliefs else []
        return direct + (by_definition(self.network, chain.head) if self.scales.beliefs and not side.scaled else [])

    def _normalised(self, chain: Chain, weight: Expr) -> list[Expr]:
        axes = tuple(
            v for v in tree.free(weight) if v not in tree.free(Probability((), getattr(chain.head, "given", ())))
        )
        found: list[Expr] = [Ratio(weight, tree.Sum(axes, weight))] if axes else []
        if not axes and self.definitions.is_symbolic(weight) and (swaps := other_states(chain.head)):
            others = (self.scales.meaning(swaps=swap).value(weight).values.item() for swap in swaps)
            found.append(Ratio(weight, tree.added(weight, *(Number(self.scales.own.fraction(x)) for x in others))))
        if stated := self.scales.beliefs.get((Normaliser(),)):
            found.append(Ratio(weight, Number(stated)))
        return found

    @staticmethod
    def widened(head: Expr, body: Expr) -> Expr:
        """The head, with a variable in place of its state where the side is a vector over that variable."""
        if not isinstance(head, Probability):
            return head
        axes = {variable for node in tree.walk(body) if isinstance(node, tree.Vector) for variable in node.axes}
        return tree.substituted(head, {t: t.variable for t in head.targets if isinstance(t, Is) and t.variable in axes})

    # α and Z as numbers

    @staticmethod
    def _has_normaliser(*sides: Expr) -> bool:
        return any(isinstance(node, Alpha | Normaliser) for side in sides for node in tree.walk(side))

    def normalisers(self) -> list[Expr]:
        """What Z may be: the weights over the probability that they are in proportion to."""
        if not self.context or not (query := query_of(head := self.context.head)):
            return []
        axes = tree.free(Probability(query.targets)) if not isinstance(head, tree.Max) else ()
        found: list[Expr] = []
        for weight in [*self.context.weights[:1], *usual_weights(self.network, head)[1:]]:
            if axes or not other_states(head) or any(not isinstance(term, Is) for term in query.targets):
                found.append(Ratio(tree.summed(axes, weight), tree.summed(axes, head)))
            else:
                found += [
                    ratio.bottom for ratio in self._normalised(self.context, weight)[:1] if isinstance(ratio, Ratio)
                ]
        return [*found, evidence_of(query)]

    def _normaliser(self, chain: Chain, side: Side, approximate: bool) -> str:
        verdict, options = (
            "wrong",
            chain.weights if self.is_normaliser(chain.head) and chain.weights else self.normalisers(),
        )
        if not options:
            raise NoValue("α and Z need a conditional probability before them, to say what they normalise.")
        for option in options:
            try:
                self.scales.meaning().normaliser = self.scales.meaning().value(option)
            except NoValue:
                continue
            if (verdict := self._in_numbers(chain, side, approximate)) != "wrong":
                return verdict
        self.scales.meaning().normaliser = self.scales.meaning().value(options[-1])
        return verdict

    @staticmethod
    def is_normaliser(head: Expr) -> bool:
        inner = head.bottom if isinstance(head, Ratio) and isinstance(head.top, Number) else head
        return isinstance(inner, Alpha | Normaliser)

    def is_between_questions(self) -> bool:
        """Whether α or Z, if it were given now, would belong to a question that is still to come."""
        return not self.context or (key_of(self.context.head) in self.answered and not self.context.weights)

    def lacks_numbers(self, chain: Chain) -> bool:
        """Whether the head's value rests on a table that has no numbers."""
        leaves = [node for node in tree.walk(chain.head) if not isinstance(node, Number) and not tree.parts(node)]
        variables = [variable for leaf in leaves for term in tree.terms_of(leaf) for variable in mentioned(term)]
        entries = all(isinstance(leaf, tree.Entry) for leaf in leaves)
        needed = (
            [mentioned(tree.terms_of(leaf)[0])[0] for leaf in leaves] if entries else self.network.ancestors(variables)
        )
        if not all(isinstance(leaf, Probability) for leaf in leaves):
            needed = list(self.network.rank)
        return any(self.network.table_of[variable].cells is None for variable in needed)

    # What a link leaves behind

    def record(self, chain: Chain, side: Side, verdict: str) -> None:
        scales, head = self.scales, self.widened(chain.head, side.body)
        chain.spoiled = verdict in ("wrong", "follows")
        symbolic = self.definitions.is_symbolic(side.body)
        if side.scaled and symbolic and not chain.spoiled:
            chain.weights, chain.settled = [side.body], False
        if not chain.spoiled:
            self.derived.add(key_of(chain.head))
        if figures_in(side.body) is not None or is_final(side.body) or chain.spoiled:
            try:
                self._remember(chain, head, side, scales.meaning())
            except NoValue:
                pass
        if is_final(side.body) and not side.scaled and size(tree.free(head)) <= 4096:
            self.answered |= {key_of(tree.fixed(head, states)) for states in assignments(tree.free(head))}
        chain.last = side

    def _remember(self, chain: Chain, head: Expr, side: Side, true: Meaning) -> None:
        if side.scaled:
            options = self.truths(chain, side)
            fitting = next(
                (o for o in options if self.scales.amounts_to(side.body, true.value(o), True, None, true)),
                None,
            )
            if fitting and not chain.spoiled and head == chain.head:
                chain.weights, chain.settled = [fitting], True
            about = (usual_weights(self.network, head) or [side.body])[0]
            self.scales.remember(about, side.body, true.value(fitting or options[0]), chain.spoiled)
        elif head == Alpha() and true.normaliser:
            self.scales.remember(Normaliser(), Ratio(Number(Fraction(1)), side.body), true.normaliser, chain.spoiled)
            self.scales.remember(head, side.body, true.value(head), chain.spoiled)
        else:
            self.scales.remember(head, side.body, true.value(head), chain.spoiled)

    @staticmethod
    def _same_question(one: Expr, other: Expr) -> bool:
        if not isinstance(one, Probability) or not isinstance(other, Probability):
            return one == other
        variables = [{t.variable if isinstance(t, Is) else t for t in query.targets} for query in (one, other)]
        return variables[0] == variables[1] and set(one.given) == set(other.given)

    def _moved(self, weight: Expr, old: Expr, new: Expr) -> Expr:
        """What stood after α for one state of the query, at another."""
        if not isinstance(old, Probability) or not isinstance(new, Probability):
            return weight
        terms = {mentioned(term)[0]: term for term in new.targets if isinstance(term, Is | Variable)}
        return tree.substituted(
            weight, {t: terms[mentioned(t)[0]] for t in old.targets if isinstance(t, Is | Variable)}
        )

    def value(self, expr: Expr) -> Factor:
        return self.scales.meaning().value(expr)
