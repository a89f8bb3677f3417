"""A diagram whose arrows are known."""

from collections.abc import Iterable


class Flowchart:
    """Nodes and arrows, without the arrows that loop back, as a retry does."""

    def __init__(self, labels: dict[str, str], edges: Iterable[tuple[str, str]]) -> None:
        self.labels = labels
        self.next: dict[str, list[str]] = {node: [] for node in labels}
        for source, target in edges:
            self.next[source].append(target)
        entered = {target for targets in self.next.values() for target in targets}
        self.after: dict[str, set[str]] = {}
        for node in sorted(labels, key=lambda node: node in entered):
            self._explore(node, set())

    def _explore(self, node: str, above: set[str]) -> set[str]:
        if node not in self.after:
            onward = [target for target in self.next[node] if target != node and target not in above]
            self.after[node] = set(onward).union(*(self._explore(target, above | {node}) for target in onward))
        return self.after[node]
