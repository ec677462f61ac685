## The narrator

how-tongues-out = Find the tongues that match the dice. Six pugs win.
turn-to-roll = { $player }, your turn to roll.
turn-to-squeeze = { $player }, squeeze { $count ->
    [one] one more pug.
   *[other] { $count } pugs.
}
rolls-again = { $player } rolls again!
rolls-again-short = { $player } again!
dice = { $first } and { $second }
rolled = { $player } rolled { $dice }.
rolled-short = { $dice }.
dice-show = The dice show { $dice }.
no-roll = The dice have not been rolled yet.
revealed = { $player } found { $color }.
revealed-short = { $color }.
squeezed = { $player } squeezed a pug.
miss = Good try, but no match.
miss-short = No.
match = A match!
match-short = Match!
stays = That pug stays where it is.
stays-short = It stays.
take = { $player } takes the pug.
take-short = { "" }
kept = I missed that one. { $player } kept a pug, so it was a match.
kept-short = { $player } kept one.
pugs = { $count ->
    [0] { $player } has no pugs.
    [one] { $player } has { $count } pug.
   *[other] { $player } has { $count } pugs.
}
pugs-short = { $player } has { $count ->
    [0] none
   *[other] { $count }
}.
starts-with-pugs = Put { $count ->
    [one] one pug
   *[other] { $count } pugs
} on { $player }'s parklet, as a head start.
in-the-middle = { $count ->
    [0] The middle is empty.
    [one] There is { $count } pug in the middle.
   *[other] There are { $count } pugs in the middle.
}
on-parklet = On { $player }'s parklet
spot = { $row ->
    [0] Near row
    [1] Middle row
   *[2] Back row
}, { $column ->
    [0] far left
    [1] left
    [2] right
   *[3] far right
}
cocked = I can't read both dice. Roll them both again!
same-pug = That's the same pug. Try another one!
no-squeezes-left = Only two squeezes each roll. { $player }, roll the dice!
out-of-turn = Wait a little! It's { $player }'s turn.
missed-roll = { $player }, I didn't see you roll.
missed-squeeze = { $player }, I missed a squeeze. Is your score right?
kept-wrongly = Oops! That pug goes back where it was.
not-taken = { $player }, that pug is yours! Put it on your parklet.
wrong-place = Oops! That pug is in the wrong place.
shuffled = Each pug likes its own spot. Put it back just where it was!
tongue-stuck = A tongue is still out. Tuck it back in!
pug-missing = I think a pug has wandered off from the middle.
ask-dice = I'm not sure of the dice. What do they show?
ask-tongue = { $player }, show me again! Point the pug at the camera, or tell me the colour.
ask-won = { $player }, I missed that. Did you win a pug?
ask-count = { $player }, look at your parklet. { $count ->
    [0] Is there a pug on it?
    [one] Is there more than one pug on it?
   *[other] Are there more than { $count } pugs on it?
}
other-dice = Something else

## Practice

lesson-pugs = Each pug hides a coloured tongue.
lesson-places = From { $player }'s seat they are the near row, the middle row and the back row. Their places are far left, left, right and far right.
lesson-parklet = { $player }, your parklet is the card just in front of you.
lesson-steal = You may take a matching pug from someone else's parklet too.
lesson-win = Six pugs win.
step-roll = { $player }, roll both dice.
step-squeeze = { $player }, squeeze a pug, to find one of those colours.
step-show = Show its tongue to Pugeye.
step-squeeze-again = { $player }, squeeze one more pug.
step-keep = { $player }, put that pug on your parklet.
step-put-back = { $player }, put that pug back in its place.
step-remember = Remember its colour.
coach-miss = Put it back in the same place, and remember it.
coach-take = Put it on your parklet.
coach-again = Two matches give you another roll.
tidy-pugs = Stand all the pugs in their rows again, and mix them up.

## The rows

step-rows = Stand the pugs in three rows of four, in front of { $player }.
rows-spacing = Leave room for a finger between them.
rows-counted = I see { $count ->
    [0] no pugs
    [one] one pug
   *[other] { $count } pugs
} in the middle, and there should be { $wanted }.
rows-scattered = The pugs are not in rows yet.
rows-turned = The rows run the wrong way.
rows-across = Each row of four goes from { $player }'s left to right.
rows-nearly = Nearly! A pug is out of line.
rows-straighten = Line it up: { $gap }.
rows-move = It is by this place: { $near }. Move it to the gap: { $gap }.
rows-good = Good, those are the three rows.
rows-let-be = I'll name the pugs as they stand.

## Guiding a hand

to-spot = to that pug
to-pugs = to the pugs
to-put-back = to put it back
to-dice = to the dice
to-other-die = to the other die
to-own-parklet = to your parklet
to-parklet = to { $player }'s parklet
at-home = Put it down here.
at-dice = Here are the dice.
at-other-die = Here is the other die.
at-parklet = Feel for your parklet, and put it there.
spot-empty = { $spot }, empty
# The ways in which a player may ask to be guided. Commas part them.
say-dice = the dice, dice
say-parklet = my parklet, parklet

## The window

game-tongues-out = Tongues Out!
blurb-tongues-out = Which pug has the right tongue?
steal = Steal pugs from other parklets (from age 6)
row = { $row ->
    [0] Near row
    [1] Middle row
   *[2] Back row
}
the-dice = The dice
the-middle = The middle
parklet = { $player }'s parklet
enter-first-die = { $player } rolls. What is on the first die?
enter-second-die = And on { $player }'s other die?
enter-tongue = What colour is the tongue?
enter-parklet = Whose pug is it?
collected-pug = A parklet's pug
next-player = Next player
fix-first-die = The first die was
fix-second-die = The other die was
fix-tongue = The tongue was
fix-from = It came from
past-keep = { $player } kept a pug.
lay-out-tongues-out = Stand all the pugs in the middle, not touching, with the dice beside them.
learnt-tongues-out = I found { $count ->
    [one] one pug.
   *[other] { $count } pugs.
} If that's right, go on!
fix-color-tongues-out = Turn both dice to { $color }, or click that colour in the picture.
check-do-tongues-out = Try { $number } of 10: squeeze any pug.
check-truth-tongues-out = I saw a tongue. What colour was it really?

piece-die = Piece { $number }, taken for a die that shows { $color }
piece-pug = Piece { $number }, taken for a pug
