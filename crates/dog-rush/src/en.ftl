## The narrator

how-dog-rush = Pull the ball of the dog that is called. Four bones win.
turn-to-drop = { $player }, your turn to drop.
turn-by-touch = { $player }, this round is yours alone. Drop the leads.
plays-by-touch = { $player } plays by touch, and has some rounds alone.
lend-a-hand = Someone put { $player }'s hand on that dog.
called = Find the { $dog } dog!
called-brief = The { $dog } dog!
called-late = The call was the { $dog } dog.
no-call = No dog has been called yet.
pulled = { $player } pulled the { $dog } dog.
pulled-short = That was { $dog }.
right-dog = Right dog, { $player }!
right-dog-short = Right, { $player }!
wrong-dog = Not that dog, { $player }.
wrong-dog-short = No, { $player }.
pulled-two = { $player } pulled two balls, and that counts as wrong.
pulled-two-short = Two balls, { $player }.
foul = { $player }, only look until you pull. That round doesn't count.
foul-short = No touching, { $player }.
foul-wait = { $player }, wait for your round. That one doesn't count.
foul-wait-short = Wait, { $player }.
second-foul = { $player } touched the leads again, and that counts as wrong.
second-foul-short = That costs a bone, { $player }.
void = That round doesn't count.
void-short = No score.
void-dead-heat = It's a tie. { void }
void-dead-heat-short = A tie.
void-out-of-view = I can't see all the leads. { void }
void-out-of-view-short = Out of view.
void-no-pull = I saw no pull. { void }
void-no-pull-short = No pull.
void-stirred = The leads were moved. { void }
void-stirred-short = The leads moved.
void-unanswered = That round is not settled.
void-unanswered-short = No score yet.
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
bones-short = { $player } has { $count ->
    [0] none
   *[other] { $count }
}.
pulled-before-call = That pull came before the call.
# The ways in which a player may call a dog.
say-dog = { $dog }, { $dog } dog, the { $dog } dog
keep-pulling = Keep pulling, { $player }!
keep-pulling-whoever = Whoever pulled, keep pulling!
take-bone = Take a bone.
put-bone-back = Put a bone back.
drop-afresh = Pick up all the leads, and drop them.
pull-it-out = { $player }, pull your lead right out!
wave-if-first = Whoever was first, wave!
earlier-round = Let's go back to the round of the { $dog } dog.
ask-if-player = Was it { $player } who pulled?
ask-if-dog = { $player }, did the { $dog } dog come?
ask-if-pulled = Did { $player } pull the { $dog } dog?
forgotten = We don't know
ask-dead-heat = Too close to call. Who pulled first?
ask-who = I couldn't see whose hand that was. Who pulled?
ask-call = Which dog was called?
ask-dog = Which dog did { $player } pull?
drop-again = Drop again
dogs-seen = { $count ->
    [0] I see no dog on the table.
    [one] I see one dog: { $dogs }.
   *[other] I see { $count } dogs: { $dogs }.
}

## Practice

lesson-leads = Each dog has a lead, with a ball at its far end.
lesson-bones = Four bones win.
step-alone = { $player }, this round is yours alone.
step-gather = { $player }, hold up all the leads in one hand.
step-drop = Drop them in the middle of the table.
step-call-and-drop = Call a dog, and drop them in the middle.
step-follow = Follow that dog's lead with your eyes, to its ball.
step-feel = { $player }, slide your fingers from that dog along its lead.
step-pull = Pull the ball at the end of its lead.
step-first = Be the first!
coach-right = In the game, that wins a bone.
coach-wrong = In the game, that costs a bone.
coach-time-up = That costs nothing.
this-dog = That is the { $dog } dog.

## Guiding a hand

to-dog = to the { $dog } dog
to-leads = to the leads
to-middle = to the middle
at-dog = That's the dog. Follow its lead.
at-leads = Here are the leads. Gather them all.
at-middle = Drop them here.

## The window

game-dog-rush = Dog Rush
blurb-dog-rush = Follow the lead, and pull first!
dogs-in-play = Dogs in play. Three or four are easier for the youngest.
players-call = The players call the dog
touch-game = House rule: the touch game, for blind players
touch-time = Time for each drop
call-a-dog = Call a dog!
pick-for-us = You pick
enter-who = Who pulled first?
enter-dog = Which dog did { $player } pull?
two-balls = Two balls
touched-leads = Touched the leads
fix-pulled = The dog was
fix-called = The call was
fix-touched = Touched
fix-player-pulled = { $player } pulled
fix-player-right = { $player } was right with
one-pull = Only one ball was pulled.
past-foul = { $player } touched the leads.
lay-out-dog-rush = Lay the leads side by side, not touching, with every dog and ball in view.
learnt-dog-rush = I found { $count ->
    [one] one lead.
   *[other] { $count } leads.
} If that's right, go on!
fix-color-dog-rush = Click the { $color } dog in the picture, or reach it with Tab or the arrows.
check-do-dog-rush = Try { $number } of 10: drop the leads, wait a moment, and pull any ball.
check-truth-dog-rush = I saw a pull. Which dog was it really?

choose-file-dog-rush = Which photo or clip of Dog Rush?
piece-dog = Piece { $number }, taken for the { $color } dog
piece-ball = Piece { $number }, taken for a ball
pull-gap = The second pull came { $ms } ms later.
pull-gap-unseen = Another ball may have been pulled, and I could not see when.
verify-title-dog-rush = Which ball, which dog?
verifying-dog-rush = I'm following the leads…
verify-leads = { $count ->
    [0] I found no lead.
    [one] I followed one lead.
   *[other] I followed { $count } leads.
}
verify-dog = { $dog } dog
verify-ball = The { $dog } dog has ball { $number } from the left, { $place }.
verify-ball-unsure = The { $dog } dog may have ball { $number } from the left, { $place }.
verify-no-ball = I found no ball for the { $dog } dog.
verify-place = { $ninth ->
    [0] at the top left
    [1] at the top
    [2] at the top right
    [3] on the left
    [5] on the right
    [6] at the bottom left
    [7] at the bottom
    [8] at the bottom right
   *[4] in the middle
}
verify-unsure = I'm not sure of these: { $dogs }.
verify-pull = The first pull was on the { $dog } dog.
verify-pull-unsure = I can't tell which dog was pulled first.
verify-no-pull = I saw no pull in this clip.
verify-side = The hand came from { $hour } o'clock in the picture.
verify-unknown-rate = If this clip is in slow motion, I could miss a tie.
verify-tie = That is too close to call.
