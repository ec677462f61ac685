"""What each network sees, what it predicts, and how large it is. The planes follow examples/lessons."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Planes:
    """A run of label planes with values from 0 to 1."""

    count: int
    weight: float
    # Extra weight where the label is 1, for things that fill little of the picture.
    rare: float = 0.0
    # The plane that says where these are defined; everywhere if None.
    only_on: int | None = None


@dataclass(frozen=True)
class Spec:
    pictures: int
    # Features at half size, a quarter, and so on.
    levels: tuple[int, ...]
    planes: tuple[Planes, ...]
    # A die's top face, and the far side of the table, are told by knowing which way is up.
    flips_vertically: bool
    # The planes that hold the part of a direction that runs across the picture.
    across_planes: tuple[int, ...] = ()
    # Whether the second picture is seen as its difference from the first.
    subtracts: bool = False
    # Extra weight where a last label plane, which is no output, says that errors matter most.
    emphasis: float = 0.0
    # The spread of the lamps' colours, beyond that of the examples.
    cast: float = 0.1

    @property
    def outputs(self) -> int:
        return sum(run.count for run in self.planes)


DIRECTIONS = 12

SPECS = {
    "leads": Spec(
        pictures=1,
        levels=(32, 48, 80, 96),
        planes=(
            Planes(4 * DIRECTIONS, 1.5, rare=0.7),  # centre lines, by pixel of the cell and by direction
            Planes(1, 1.0),  # any centre line
            Planes(1, 40.0, only_on=48),  # its width
            Planes(1, 4.0, rare=0.7),  # balls
            Planes(1, 100.0, only_on=50),  # their width
            Planes(1, 3.0, rare=1.0),  # knots
            Planes(6, 2.0, rare=1.0),  # each dog
            Planes(6, 4.0, rare=1.0),  # each dog's own knot
        ),
        flips_vertically=True,
        emphasis=2.0,
        cast=0.04,
    ),
    "pugs": Spec(
        pictures=2,
        levels=(16, 32, 48, 64),
        planes=(
            Planes(1, 2.0, rare=1.0),  # pugs
            Planes(1, 6.0, only_on=0),  # their length
            Planes(1, 4.0, rare=1.0),  # dice
            Planes(1, 2.0),  # the sweet on the top face
            Planes(1, 0.7),  # the rest of that face
            Planes(1, 8.0, rare=0.5),  # tongues
            Planes(2, 30.0, only_on=2),  # how a die's top leans, across and down
        ),
        flips_vertically=False,
        across_planes=(6,),
        subtracts=True,
    ),
    "arms": Spec(
        pictures=2,
        levels=(16, 32, 48, 64, 64),
        planes=(
            Planes(1, 1.0),  # arms
            Planes(2, 3.0, only_on=0),  # the direction to the shoulder
            Planes(1, 5.0, rare=2.0),  # fingertips
            Planes(1, 0.5),  # heads and bodies
            Planes(2, 4.0, only_on=0),  # the bearing of the arm's owner from the middle of the game
        ),
        flips_vertically=False,
        across_planes=(1, 5),
    ),
}
SPECS["arms-edge"] = SPECS["arms"]
