## The narrator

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

## The window

game-dog-rush = Dog Rush
blurb-dog-rush = Follow the lead, and pull first!
dogs-in-play = Dogs in play. Three or four are easier for the youngest.
players-call = The players call the dog
touch-game = House rule: the touch game, for blind players
touch-time = Time for each drop
head-start = House rule: a head start
head-start-of = { $player }'s start
bone-count = { $count ->
    [one] { $count } bone
   *[other] { $count } bones
}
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
