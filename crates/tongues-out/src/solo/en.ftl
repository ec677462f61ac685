
## Against Pugeye

pugeye-begins = This is a house rule: you play against me. I have no hands, so you roll and squeeze for me.
pugeye-remembers = I remember { $count ->
    [one] only the last tongue
    [12] every tongue
   *[other] the last { $count } tongues
} that I saw.
pugeye-set-up = Stand the pugs in three rows of four, and put my parklet opposite yours.
pugeye-roll = My turn! { $player }, roll the dice for me.
pugeye-roll-again = I go again! { $player }, roll the dice for me.
pugeye-squeeze = { $player }, squeeze this one for me: { $spot }.
pugeye-takes = Put it on my parklet, opposite you.
pugeye-takes-short = On my parklet.

# Each stands in for its twin when that is about Pugeye. The player is then the child.
rolled-referee = I rolled { $dice }.
rolled-referee-short = { rolled-short }
revealed-referee = I found { $color }.
revealed-referee-short = { revealed-short }
squeezed-referee = { $player } squeezed a pug for me.
miss-referee = No match for me.
miss-referee-short = { miss-short }
kept-referee = I missed that one. A pug came to me, so it was a match.
kept-referee-short = One for me.
pugs-referee = I have { $count ->
    [0] no pugs.
    [one] { $count } pug.
   *[other] { $count } pugs.
}
pugs-referee-short = I have { $count ->
    [0] none
   *[other] { $count }
}.
won-referee = I win this time. Well played, { $player }!
on-parklet-referee = On my parklet
no-squeezes-left-referee = Only two squeezes each roll. { $player }, roll the dice for me!
missed-roll-referee = { $player }, I didn't see you roll for me.
missed-squeeze-referee = { $player }, I missed a squeeze. Is my score right?
not-taken-referee = { $player }, that pug is mine! Put it on my parklet.
ask-tongue-referee = { ask-tongue }
ask-won-referee = { $player }, I missed that. Did I win a pug?

enter-spot = { $player }, which pug did you squeeze?
alone-tongues-out = Against Pugeye
alone-how-tongues-out = Play against me! How many tongues shall I remember?
alone-level-tongues-out = { $level ->
    [1] Sleepy: 1 tongue
    [2] Awake: 3 tongues
    [3] Clever: 6 tongues
   *[4] Champion: all 12
}
