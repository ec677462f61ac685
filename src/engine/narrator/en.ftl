## Colours

color-blue = blue
color-yellow = yellow
color-green = green
color-pink = pink
color-red = red
color-orange = orange
color-purple = purple
color-brown = brown
color-black = black
color-white = white

## Either game

started = Let's play!
resumed = Let's go on with our game.
won = { $player } wins the game!
joined = { $player } joins the game.
left = { $player } leaves the game.
corrected = Let me put that right.
undone = I took that back.
redone = That counts again.
ignored = This no longer counts.
option = { $number }: { $option }.
paused = The game is paused.
unpaused = Off we go again!
no-picture = I can't see the table, so the game waits: { $cause }
covered = It is too dark to see. Uncover the camera, or turn on a light.
camera-moved = The camera has moved. Point it at the table again.
restored = I can see the table again.
unsaved = The score is not being saved: { $cause }. Free some disk space, and I will catch up.
saved = The score is saved again.
refused = I can't do that: { $cause }.

## Dog Rush

how-dog-rush = Pull the ball of the dog that is called. Four bones win.
turn-to-drop = { $player }, your turn to drop.
called = Find the { $dog } dog!
called-brief = The { $dog } dog!
no-call = No dog has been called yet.
pulled = { $player } pulled the { $dog } dog.
right-dog = Right dog, { $player }!
wrong-dog = Not that dog, { $player }.
pulled-two = { $player } pulled two balls, and that counts as wrong.
foul = { $player }, only look until you pull. That round doesn't count.
second-foul = { $player } touched the leads again, and that counts as wrong.
void = That round doesn't count.
void-dead-heat = It's a tie. { void }
void-out-of-view = I can't see all the leads. { void }
void-no-pull = I saw no pull. { void }
void-stirred = The leads were moved. { void }
time-up = Time is up.
seconds-left = { $player }, you have { $count ->
    [one] { $count } second.
   *[other] { $count } seconds.
}
bones = { $count ->
    [0] { $player } has no bones.
    [one] { $player } has { $count } bone.
   *[other] { $player } has { $count } bones.
}
keep-pulling = Keep pulling!
ask-dead-heat = Too close to call. Who pulled first?
ask-who = I couldn't see whose hand that was. Who pulled?
ask-call = Which dog was called?
ask-dog = I'm not sure. Which dog did { $player } pull?
drop-again = Drop again
dogs-seen = { $count ->
    [0] I see no dog on the table.
    [one] I see one dog: { $dogs }.
   *[other] I see { $count } dogs: { $dogs }.
}

## Tongues Out!

how-tongues-out = Find the tongues that match the dice. Six pugs win.
turn-to-roll = { $player }, your turn to roll.
turn-to-squeeze = { $player }, squeeze { $count ->
    [one] one more pug.
   *[other] { $count } pugs.
}
rolls-again = { $player } rolls again!
dice = { $first } and { $second }
rolled = { $player } rolled { $dice }.
dice-show = The dice show { $dice }.
no-roll = The dice have not been rolled yet.
revealed = { $player } found { $color }.
squeezed = { $player } squeezed a pug.
miss = No match.
match = A match! That pug stays where it is.
take = A match! { $player } takes the pug.
kept = I missed that one. { $player } kept a pug, so it was a match.
pugs = { $count ->
    [0] { $player } has no pugs.
    [one] { $player } has { $count } pug.
   *[other] { $player } has { $count } pugs.
}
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
cocked = I can't read both dice. Roll them again!
same-pug = That's the same pug. Try another one!
no-squeezes-left = Only two squeezes each roll. { $player }, roll the dice!
out-of-turn = Wait a little! It's { $player }'s turn.
missed-roll = { $player }, I didn't see you roll.
kept-wrongly = Oops! That pug goes back where it was.
not-taken = { $player }, that pug is yours! Put it on your parklet.
wrong-place = Oops! That pug is in the wrong place.
shuffled = Each pug likes its own spot. Put it back just where it was!
tongue-stuck = A tongue is still out. Tuck it back in!
pug-missing = I think a pug has wandered off from the middle.
ask-dice = I'm not sure of the dice. What do they show?
ask-tongue = { $player }, show me again! Or tell me the colour.

## Guiding a hand

guide-show-hand = Hold your hand over the table.
guide-not-in-view = I can't see that on the table.
guide-there = Stop! It's under your fingers.
guide-left = { $distance ->
    [near] A little left.
   *[far] Left.
}
guide-right = { $distance ->
    [near] A little right.
   *[far] Right.
}
guide-forward = { $distance ->
    [near] A little forward.
   *[far] Forward.
}
guide-back = { $distance ->
    [near] A little back.
   *[far] Back.
}
