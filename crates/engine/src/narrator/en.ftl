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

## Any game

started = Let's play!
resumed = Let's go on with our game.
won = { $player } wins the game!
joined = { $player } joins the game.
left = { $player } leaves the game.
whose-turn = { $player }'s turn.
whose-round = { $player } alone.
corrected = Let me put that right.
corrected-short = Sorry.
undone = I took that back.
redone = That counts again.
ignored = This no longer counts.
before-the-win = Before I name the winner, I have a question.
yes = Yes
no = No
option = { $number }: { $option }.
paused = The game is paused.
unpaused = Off we go again!
no-picture = I can't see the table, so the game waits: { $cause }
covered = It is too dark to see. Uncover the camera, or turn on a light.
camera-moved = The camera has moved. Point it at the table again.
picture-blurred = The picture is blurred, so the game waits. Wipe the lens, or move the camera back a little.
picture-grey = The picture has no colour, so the game waits. Turn on a light, or switch off the camera's filter or night mode.
picture-turned = The picture has turned. I can still follow.
restored = I can see the table again.
unsaved = The score is not being saved: { $cause }. Free some disk space, and I will catch up.
saved = The score is saved again.
refused = I can't do that: { $cause }.

## Seats

ask-wave = { $player }, wave!
takes-seat = { $player } sits at { $hour } o'clock.
no-wave = I'll find { $player }'s seat as we play.

## Practice

practice = Practice
practice-begins = Let's practise. Nothing counts yet.
practice-no-score = This is practice, so there is no score.
practice-praise = Well done!
practice-over = That was practice, and now it counts.
sits = { $side ->
    [left] { $player } sits to the left of { $listener }.
    [right] { $player } sits to the right of { $listener }.
   *[opposite] { $player } sits opposite { $listener }.
}

## Guiding a hand

guide-show-hand = { $player }, hold your hand over the table.
guide-start-again = { $player }, bring your hand back to you.
guide-not-in-view = { $player }, I can't see that on the table.
guide-how = When I guide a hand, slide it low over the table. The beep gets faster as you get nearer.
guide-stop = Stop, { $player }!
guide-stopped = That's it, { $player }.
guide-there = It's under your fingers.
guide-step = { $step }, { $player }.
guide-first-step = { $step } { $target }, { $player }.
guide-way = { $eighth ->
    [0] Right
    [1] Forward right
    [2] Forward
    [3] Forward left
    [4] Left
    [5] Back left
    [6] Back
   *[7] Back right
}
guide-nudge = { $way } a finger
guide-distance = { $way } { $count ->
    [0] a little
    [1] one hand
   *[other] { $count } hands
}
