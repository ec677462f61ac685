
## Against Pugeye

pugeye-begins = C'est une règle maison : tu joues contre moi. Je n'ai pas de mains, alors tu lances et tu presses pour moi.
pugeye-remembers = Je me souviens { $count ->
    [one] seulement de la dernière langue que j'ai vue
    [12] de toutes les langues que j'ai vues
   *[other] des { $count } dernières langues que j'ai vues
}.
pugeye-set-up = Range les carlins en trois rangées de quatre, et pose mon parc en face du tien.
pugeye-roll = À moi ! { $player }, lance les dés pour moi.
pugeye-roll-again = Encore à moi ! { $player }, lance les dés pour moi.
pugeye-squeeze = { $player }, presse celui-ci pour moi : { $spot }.
pugeye-takes = Pose-le sur mon parc, en face de toi.
pugeye-takes-short = Sur mon parc.

# Each stands in for its twin when that is about Pugeye. The player is then the child.
rolled-referee = J'ai fait { $dice }.
rolled-referee-short = { rolled-short }
revealed-referee = Je trouve du { $color }.
revealed-referee-short = { revealed-short }
squeezed-referee = { $player } a pressé un carlin pour moi.
miss-referee = Raté pour moi.
miss-referee-short = { miss-short }
kept-referee = Je n'ai pas tout vu. Un carlin est arrivé chez moi, donc c'était la bonne couleur.
kept-referee-short = Un pour moi.
pugs-referee = { $count ->
    [0] Je n'ai pas de carlin.
    [one] J'ai { $count } carlin.
   *[other] J'ai { $count } carlins.
}
pugs-referee-short = { $count ->
    [0] Je n'en ai pas
    [one] J'en ai un
   *[other] J'en ai { $count }
}.
won-referee = Cette fois, c'est moi qui gagne. Bien joué, { $player } !
on-parklet-referee = Chez moi
no-squeezes-left-referee = Seulement deux carlins par lancer. { $player }, lance les dés pour moi !
missed-roll-referee = { $player }, je n'ai pas vu ton lancer pour moi.
missed-squeeze-referee = { $player }, j'ai manqué une langue. Mon score est juste ?
not-taken-referee = { $player }, ce carlin est à moi ! Pose-le sur mon parc.
ask-tongue-referee = { ask-tongue }
ask-won-referee = { $player }, je n'ai pas tout vu. Est-ce que j'ai gagné un carlin ?

enter-spot = { $player }, quel carlin as-tu pressé ?
alone-tongues-out = Contre Pugeye
alone-how-tongues-out = Joue contre moi ! De combien de langues dois-je me souvenir ?
alone-level-tongues-out = { $level ->
    [1] Endormi : 1 langue
    [2] Réveillé : 3 langues
    [3] Malin : 6 langues
   *[4] Champion : les 12
}
