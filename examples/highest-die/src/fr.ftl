game-highest-die = Le plus fort dé
blurb-highest-die = Faites le plus grand nombre.
lay-out-highest-die = Posez un dé blanc sur une table sombre.
learnt-highest-die = J'ai trouvé le dé.
fix-color-highest-die = Montrez-moi cette couleur : { $color }.
how-highest-die = Chacun lance le dé, et le plus fort marque un point. Il en faut trois pour gagner.
pips-turn = { $player }, à toi de lancer.
pips-rolled = { $player } a fait { $pips }.
highest = { $player } l'emporte !
tie = Égalité.
points = { $count ->
    [one] { $player } a { $count } point.
   *[other] { $player } a { $count } points.
}
ask-pips = Je vois mal le dé. Que montre-t-il ?
to-beat = { $pips ->
    [0] Personne n'a encore lancé.
   *[other] Il faut faire plus de { $pips }.
}
die-seen = Je vois le dé.
no-die = Je ne vois pas de dé.
pips-enter = Qu'a fait { $player } ?
pips-fix = Le dé montrait
