"""From a file's values to open, blocked and locked cells."""

import warnings
from dataclasses import dataclass

from gridwright._errors import GridError, GridWarning
from gridwright._formats.layer import WHOLE, Layer, Values, Window, split_no_data
from gridwright._formats.rules import Rule, list_values, one_of, parse_rule, values_found
from gridwright._formats.source import blaming
from gridwright._grid import Mask
from gridwright._map import Map


@dataclass(frozen=True)
class Reading:
    """A layer, and the rules that make a map of it. It can be sent to another process."""

    name: str
    layer: Layer
    opens: Rule
    locks: Rule | None = None
    lock_mask: "Reading | None" = None

    def values_of(self, window: Window) -> Values:
        with blaming(self.name):
            return self.layer.cells[window]

    def map_of(self, window: Window) -> Map:
        """Part of the map, with no placement."""
        values, no_data = split_no_data(self.values_of(window))
        blocked = ~self.opens.picks(values) | no_data
        locked = no_data.copy()
        if self.locks:
            locked |= blocked & self.locks.picks(values)
        if self.lock_mask:
            locked |= blocked & self.lock_mask.marks_of(window)
        return Map(blocked, locked, None, no_data if no_data.any() else None)

    def marks_of(self, window: Window) -> Mask:
        """Part of the map as a mask: the cells that have data and are not open."""
        values, no_data = split_no_data(self.values_of(window))
        return ~(self.opens.picks(values) | no_data)

    def whole_map(self) -> Map:
        """All of the map, in memory. The caller has checked that it fits."""
        whole = self.map_of(WHOLE)
        if whole.blocked.all() and len(found := values_found(self.layer)) > 1:
            warnings.warn(
                f"{self.name}: no cell is open by the rule {self.opens.text}; "
                f"the map holds {list_values(found, self.layer.letters)}",
                GridWarning,
                stacklevel=4,
            )
        return Map(whole.blocked, whole.locked, self.layer.placement, whole.no_data)


def choose_rules(
    name: str, layer: Layer, open_values: str | None = None, locked_values: str | None = None
) -> Reading:
    """Read `layer` by the user's rules, or by the format's own where that leaves no doubt."""
    with blaming(name):
        locks = None if locked_values is None else parse_rule(locked_values, layer.letters)
        text = layer.open_rule if open_values is None else open_values
        opens = _evident_rule(layer, locks) if text is None else parse_rule(text, layer.letters)
    return Reading(name, layer, opens, locks)


def two_valued(name: str, layer: Layer) -> Reading:
    """Read a mask or a board. No rule can be given for one, so it must speak for itself."""
    if layer.open_rule:
        return choose_rules(name, layer)
    with blaming(name):
        found = values_found(layer)
        if not (opens := _rule_of_two(layer, found, layer.empty_values or (0,))):
            raise GridError(
                f"expected {'a dot' if layer.letters else 0} and one other value, "
                f"but found {list_values(found, layer.letters)}"
            )
    return Reading(name, layer, opens)


def _evident_rule(layer: Layer, locks: Rule | None) -> Rule:
    found = [0.0, 1.0] if layer.cells.dtype.kind == "b" else values_found(layer, ignoring=locks)
    if opens := _rule_of_two(layer, found, layer.empty_values):
        return opens
    likely = [value for value in (*layer.empty_values, 1) if value in found] or found[-1:] or [1]
    raise GridError(
        f"this is {layer.kind} that holds {list_values(found, layer.letters)}. Say which are "
        f"open, as in --open {one_of(likely[:1], layer.letters).text} (open_values in Python)"
    )


def _rule_of_two(layer: Layer, found: list[float], empties: tuple[int, ...]) -> Rule | None:
    """The rule that opens one of `empties`, if at most one other value is found."""
    fitting = [empty for empty in empties if len(set(found) - {empty}) <= 1]
    return one_of(fitting[:1], layer.letters) if fitting else None
