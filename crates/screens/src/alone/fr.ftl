play-alone = Jouer en solo
alone-house-rule = Règle maison : { $rule }
alone-who = Qui joue ? Choisis ta tête.
alone-not-me = Pas moi
alone-camera = Caméra
alone-touch = Au toucher
alone-seconds = { $whole },{ $tenth } { $whole ->
    [one] seconde
   *[other] secondes
}
alone-first-best = C'est ton meilleur temps pour l'instant !
alone-new-best = Nouveau record !
alone-best-stands = Ton record est de { $time }.
alone-untimed = Une manche n'a pas été chronométrée, donc il n'y a pas de temps.
alone-this-one = Celui-ci !
alone-best = { $level }. Record : { $time }.
alone-no-best = { $level }. Pas encore de temps.
alone-wins = { $level }. Parties gagnées : { $wins } sur { $matches }.
