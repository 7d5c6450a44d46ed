"""Everything that an explanation could say, by section. Each part is worked out when first asked for."""

from functools import cached_property

from akq.analysis.dominance import Ruling
from akq.model.tree import Node
from akq.questions.explain.decisions import Reasons, knows_what_is_free, off_path_step
from akq.questions.explain.forced import forced_step, remaining_steps, rulings_of
from akq.questions.explain.free_intervals import FreeIntervals
from akq.questions.explain.hand import account, why
from akq.questions.explain.ideas import idea_steps
from akq.questions.explain.kinds import has_cards
from akq.questions.explain.phrases import hands_of
from akq.questions.explain.size import formula_steps, too_large_steps, worth_step
from akq.questions.explain.stakes import that_matter
from akq.questions.explain.step import Step, step
from akq.questions.focus import Focus, in_order_of_play
from akq.questions.solve.solution import Solution


class Material:
    def __init__(self, solution: Solution, focus: Focus, most_hands: int | None) -> None:
        self.solution, self.study, self.focus, self.say = solution, solution.study, focus, focus.say
        self.most_hands = most_hands  # explained one by one at a decision
        self.free = FreeIntervals(solution, focus)
        self._reasons: dict[int, Reasons] = {}

    @property
    def steps(self) -> list[Step]:
        at_decisions = (each for node in self.nodes for each in self.steps_at(node))
        return [*self.idea, *self.forced, *self.remaining, *at_decisions, *self.closing]

    @cached_property
    def idea(self) -> list[Step]:
        return [] if self.focus.narrowed else idea_steps(self.solution)

    @cached_property
    def mattering(self) -> list[Reasons]:
        """The few decisions with most at stake, the weightiest first."""
        return [] if self.focus.narrowed else that_matter(self.study, self.reasons)

    @cached_property
    def nodes(self) -> list[Node]:
        """The decisions that have steps, in the order of play."""
        nodes = {node.id: node for node in self.focus.nodes}
        nodes |= {each.decision.node.id: each.decision.node for each in self.mattering}
        return in_order_of_play(nodes.values())

    @cached_property
    def rulings(self) -> list[Ruling]:
        """The forced choices of the lines and hands asked about."""
        rulings, hands = rulings_of(self.study), self.focus.hands
        if self.focus.narrowed:
            asked = {node.id for node in self.nodes}
            rulings = [each for each in rulings if each.node.id in asked]
        return [each for each in rulings if not hands or set(each.hands) & set(hands[each.node.player])]

    @cached_property
    def forced(self) -> list[Step]:
        return [forced_step(self.say, self.study, ruling) for ruling in self.rulings]

    @cached_property
    def remaining(self) -> list[Step]:
        if self.study.locks or not has_cards(self.study.rules):
            return []
        steps = []
        for node in self.nodes:
            decision = self.study.at(node)
            asked = {decision.hands[hand].name for hand in self.focus.asked(decision)}
            steps += [each for each in remaining_steps(self.say, self.study, node) if asked & set(each.hands)]
        return steps

    def asked(self, node: Node) -> list[int] | None:
        """The hands that the user named, if any."""
        return self.focus.asked(self.study.at(node)) if self.focus.hands else None

    def reasons(self, node: Node) -> Reasons:
        if node.id not in self._reasons:
            on_request = self.focus.narrowed and self.solution.stays_exact
            derives = on_request or knows_what_is_free(self.study)
            self._reasons[node.id] = Reasons(self.say, self.study.at(node), self.asked(node), derives=derives)
        return self._reasons[node.id]

    def steps_at(self, node: Node) -> list[Step]:
        reasons, asked = self.reasons(node), self.asked(node)
        if asked is None:
            return reasons.steps
        decision = reasons.decision
        # At a rare line, the range assumed is told once and first.
        opening, tell = ([off_path_step(self.say, decision)], account) if decision.rare else ([], why)
        by_hand = [
            step("hand", node, hands_of(self.study.rules, node.player, [hand]), None, tell(decision, hand))
            for hand in asked[: self.most_hands]
        ]
        return opening + by_hand + reasons.mixes

    @cached_property
    def closing(self) -> list[Step]:
        if self.focus.narrowed:
            return []
        say, study = self.say, self.study
        return [worth_step(say, study), *formula_steps(say, study), *too_large_steps(say, study)]
