"""The inks that a scene is drawn in, and their colours.

Marks take the Okabe-Ito hues and differ in shape too. Heat grows steadily lighter. So nothing
rests on telling red from green.
"""

from enum import IntEnum, auto


class Ink(IntEnum):
    """What a cell, line or mark stands for. Where a reduced map merges cells, later inks win."""

    OPEN = 0
    REGION_1 = auto()
    REGION_2 = auto()
    REGION_3 = auto()
    REGION_4 = auto()
    REGION_5 = auto()
    SOURCE = auto()
    SINK = auto()
    TARGET = auto()
    GROWN = auto()

    LOCKED = auto()  # The first ink of a blocked cell.
    WALL = auto()
    PRICE_1 = auto()
    PRICE_2 = auto()
    PRICE_3 = auto()
    PRICE_4 = auto()
    HEAT_1 = auto()
    HEAT_2 = auto()
    HEAT_3 = auto()
    HEAT_4 = auto()
    HEAT_5 = auto()
    HEAT_6 = auto()

    ROUTE = auto()
    NEXT_ROUTE = auto()
    THIRD_ROUTE = auto()
    FOURTH_ROUTE = auto()
    WIRE = auto()

    OPENED = auto()
    UNLOCK = auto()
    CUT = auto()
    PINCH = auto()
    SOURCE_PIN = auto()
    SINK_PIN = auto()
    CORE = auto()
    UNCONNECTED = auto()
    BEST = auto()
    MARKED = auto()

    PAPER = auto()
    TEXT = auto()
    FAINT = auto()
    GRID = auto()
    WHITE = auto()
    BLACK = auto()


REGIONS = tuple(ink for ink in Ink if Ink.REGION_1 <= ink <= Ink.REGION_5)
ROUTES = tuple(ink for ink in Ink if Ink.ROUTE <= ink <= Ink.FOURTH_ROUTE)
PRICES = tuple(ink for ink in Ink if Ink.PRICE_1 <= ink <= Ink.PRICE_4)
HEATS = tuple(ink for ink in Ink if Ink.HEAT_1 <= ink <= Ink.HEAT_6)

_LIGHT_AND_DARK = {
    Ink.OPEN: ("#fbfbf9", "#161a21"),
    Ink.REGION_1: ("#dcecfa", "#152638"),
    Ink.REGION_2: ("#d9f5dc", "#142b20"),
    Ink.REGION_3: ("#fbf8d8", "#2a2916"),
    Ink.REGION_4: ("#ebe0f8", "#251d36"),
    Ink.REGION_5: ("#ebebe8", "#222428"),
    Ink.SOURCE: ("#c9e5f8", "#173a56"),
    Ink.SINK: ("#fbe9b0", "#4a3c12"),
    Ink.TARGET: ("#c4ebc6", "#1d4a2e"),
    Ink.GROWN: ("#ddd3f7", "#372c5c"),
    Ink.LOCKED: ("#9aa1ab", "#363b44"),
    Ink.WALL: ("#343b49", "#5d6779"),
    Ink.PRICE_1: ("#b39373", "#a58a6e"),
    Ink.PRICE_2: ("#8f6a47", "#8a6a4a"),
    Ink.PRICE_3: ("#684529", "#6c4c30"),
    Ink.PRICE_4: ("#3d2514", "#4e321d"),
    Ink.HEAT_1: ("#5643a6", "#5f4cc0"),
    Ink.HEAT_2: ("#8c4aab", "#9254b8"),
    Ink.HEAT_3: ("#c2529a", "#c85fa4"),
    Ink.HEAT_4: ("#e96c72", "#ee767a"),
    Ink.HEAT_5: ("#f8954a", "#f9994e"),
    Ink.HEAT_6: ("#fdc932", "#fdc932"),
    Ink.ROUTE: ("#0067a5", "#3f9be0"),
    Ink.NEXT_ROUTE: ("#d884b8", "#f2b5d9"),
    Ink.THIRD_ROUTE: ("#009e73", "#3cc79c"),
    Ink.FOURTH_ROUTE: ("#56b4e9", "#a5d8f7"),
    Ink.WIRE: ("#45a8e0", "#6cbcee"),
    Ink.OPENED: ("#00c4e8", "#2fd6f5"),
    Ink.UNLOCK: ("#f0e442", "#f0e442"),
    Ink.CUT: ("#d55e00", "#ff8a33"),
    Ink.PINCH: ("#8a2be2", "#b57bff"),
    Ink.SOURCE_PIN: ("#005a91", "#7cc4f5"),
    Ink.SINK_PIN: ("#b07800", "#fdc932"),
    Ink.CORE: ("#005a91", "#1f78b8"),
    Ink.UNCONNECTED: ("#d55e00", "#e0660a"),
    Ink.BEST: ("#00805e", "#00906a"),
    Ink.MARKED: ("#e0162b", "#ff5566"),
    Ink.PAPER: ("#ffffff", "#0e1116"),
    Ink.TEXT: ("#1d2330", "#e6e9ef"),
    Ink.FAINT: ("#667085", "#98a2b3"),
    Ink.GRID: ("#d3d7de", "#2b313b"),
    Ink.WHITE: ("#ffffff", "#ffffff"),
    Ink.BLACK: ("#14161c", "#14161c"),
}

# Both are indexed by ink.
COLOURS = tuple(_LIGHT_AND_DARK[ink][0] for ink in Ink)
DARK_COLOURS = tuple(_LIGHT_AND_DARK[ink][1] for ink in Ink)


def legible_on(ink: int) -> Ink:
    """The ink for text written over `ink`."""
    red, green, blue = bytes.fromhex(COLOURS[ink][1:])
    return Ink.BLACK if 0.299 * red + 0.587 * green + 0.114 * blue > 127 else Ink.WHITE
