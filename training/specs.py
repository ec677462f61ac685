"""How large each network is, and how it learns. The training data's header says which planes each output has."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Loss:
    """What an error in one output costs."""

    weight: float
    # Extra weight where the label is 1, for things that fill little of the picture.
    rare: float = 0.0
    # The output that says where this one is defined; everywhere if None.
    only_on: str | None = None


@dataclass(frozen=True)
class Spec:
    pictures: int
    # Features at half size, a quarter, and so on.
    levels: tuple[int, ...]
    losses: dict[str, Loss]
    # A die's top face, and the far side of the table, are told by knowing which way is up.
    flips_vertically: bool
    # The outputs that are directions, whose first plane runs across the picture.
    directions: tuple[str, ...] = ()
    # Whether the second picture is seen as its difference from the first.
    subtracts: bool = False
    # Extra weight where a last label plane, which is no output, says that errors matter most.
    emphasis: float = 0.0
    # The spread of the lamps' colours, beyond that of the examples.
    cast: float = 0.1


SPECS = {
    "leads": Spec(
        pictures=1,
        levels=(32, 48, 80, 96),
        losses={
            "LINES": Loss(1.5, rare=0.7),
            "CORD": Loss(1.0),
            "CORD_WIDTH": Loss(40.0, only_on="CORD"),
            "BALL": Loss(4.0, rare=0.7),
            "BALL_WIDTH": Loss(100.0, only_on="BALL"),
            "KNOT": Loss(3.0, rare=1.0),
            "DOGS": Loss(2.0, rare=1.0),
            "KNOT_OF_DOG": Loss(4.0, rare=1.0),
        },
        flips_vertically=True,
        emphasis=2.0,
        cast=0.04,
    ),
    "pugs": Spec(
        pictures=2,
        levels=(16, 32, 48, 64),
        losses={
            "PUG": Loss(2.0, rare=1.0),
            "PUG_LENGTH": Loss(6.0, only_on="PUG"),
            "DIE": Loss(4.0, rare=1.0),
            "INK": Loss(2.0),
            "FACE": Loss(0.7),
            "TONGUE": Loss(8.0, rare=0.5),
            "LEAN": Loss(30.0, only_on="DIE"),
        },
        flips_vertically=False,
        directions=("LEAN",),
        subtracts=True,
    ),
    "dice": Spec(
        pictures=1,
        levels=(16, 32, 48, 64),
        losses={"FACE": Loss(0.2), "LEAN": Loss(30.0, only_on="FACE")},
        flips_vertically=False,
        directions=("LEAN",),
    ),
    "arms": Spec(
        pictures=2,
        levels=(16, 32, 48, 64, 64),
        losses={
            "ARM": Loss(1.0),
            "TO_SHOULDER": Loss(3.0, only_on="ARM"),
            "FINGERTIPS": Loss(3.0, rare=2.0),
            "BODY": Loss(0.5),
            "BEARING": Loss(2.5, only_on="ARM"),
            "FROM_THE_EDGE": Loss(0.05),
            "OWNED_TIPS": Loss(3.0, rare=2.0),
        },
        flips_vertically=False,
        directions=("TO_SHOULDER", "BEARING"),
        emphasis=2.0,
    ),
}
SPECS["leads-edge"] = replace(SPECS["leads"], levels=(32, 48, 96, 128), flips_vertically=False)
SPECS["pugs-edge"] = replace(SPECS["pugs"], levels=(16, 32, 64, 96))
SPECS["arms-edge"] = replace(SPECS["arms"], levels=(16, 32, 64, 96, 96))
