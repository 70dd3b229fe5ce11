import random

from zxmines_tap.analysis.solver import Problem, reverse_postorder, solve


class Passed(Problem):
    """The nodes that a way to each node may have passed."""

    def __init__(self, successors):
        self.successors = successors

    def transfer(self, node, state):
        return [(target, state | {node}) for target in self.successors[node]]

    def join(self, old, new):
        return old | new


def test_it_agrees_with_a_search_on_random_graphs():
    rng = random.Random(1)
    for _ in range(200):
        successors = [[rng.randrange(12) for _ in range(rng.randrange(3))] for _ in range(12)]

        def after(node, successors=successors):
            found = set(successors[node])
            for _ in successors:
                found |= {target for own in found for target in successors[own]}
            return found

        reached = after(0) | {0}
        expected = {node: {own for own in reached if node in after(own)} for node in reached}
        assert solve(Passed(successors), {0: frozenset()}, successors) == expected


def test_a_state_that_grows_for_ever_is_told_to_leap():
    class Counting(Problem):
        def transfer(self, node, state):
            return [(0, state + 1)]

        def widen(self, node, old, new, is_urgent):
            return float("inf") if is_urgent else new

    assert solve(Counting(), {0: 0}, [[0]]) == {0: float("inf")}


def test_a_node_comes_after_all_that_lead_to_it():
    assert reverse_postorder([3], [[], [0], [0, 1], [1, 2]]) == [3, 2, 1, 0]
