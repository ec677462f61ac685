game-highest-die = Highest Die
blurb-highest-die = Roll the highest number.
lay-out-highest-die = Lay a white die on a dark table.
learnt-highest-die = I found the die.
fix-color-highest-die = Point at something { $color }.
how-highest-die = Everyone rolls once, and the highest roll takes a point. Three points win.
pips-turn = { $player }, your turn to roll.
pips-rolled = { $player } rolled { $pips }.
highest = { $player } was highest!
tie = It's a tie.
points = { $count ->
    [one] { $player } has { $count } point.
   *[other] { $player } has { $count } points.
}
ask-pips = I'm not sure of the die. What does it show?
to-beat = { $pips ->
    [0] Nobody has rolled yet.
   *[other] The roll to beat is { $pips }.
}
die-seen = I see the die.
no-die = I see no die.
pips-enter = What did { $player } roll?
pips-fix = The die showed
