## The narrator

how-tongues-out = Trouvez les langues de la couleur des dés. Il faut six carlins pour gagner.
turn-to-roll = { $player }, à toi de lancer les dés.
turn-to-squeeze = { $player }, presse { $count ->
    [one] encore un carlin.
   *[other] { $count } carlins.
}
rolls-again = { $player } relance les dés !
rolls-again-short = Encore { $player } !
dice = { $first } et { $second }
rolled = { $player } a fait { $dice }.
rolled-short = { $dice }.
dice-show = Les dés montrent { $dice }.
no-roll = Les dés ne sont pas encore lancés.
revealed = { $player } trouve du { $color }.
revealed-short = { $color }.
squeezed = { $player } a pressé un carlin.
miss = Bien essayé, mais raté.
miss-short = Non.
match = C'est la bonne !
match-short = Oui !
stays = Ce carlin reste à sa place.
stays-short = Il reste.
take = { $player } prend le carlin.
take-short = { "" }
kept = Je n'ai pas tout vu. { $player } a gardé un carlin, donc c'était la bonne couleur.
kept-short = { $player } en garde un.
pugs = { $count ->
    [0] { $player } n'a pas de carlin.
    [one] { $player } a { $count } carlin.
   *[other] { $player } a { $count } carlins.
}
pugs-short = { $player } { $count ->
    [0] n'en a pas
    [one] en a un
   *[other] en a { $count }
}.
starts-with-pugs = Posez { $count ->
    [one] un carlin
   *[other] { $count } carlins
} d'avance sur le parc de { $player }.
in-the-middle = { $count ->
    [0] Il n'y a plus de carlin au milieu.
    [one] Il y a { $count } carlin au milieu.
   *[other] Il y a { $count } carlins au milieu.
}
on-parklet = Chez { $player }
spot = { $row ->
    [0] Rangée de devant
    [1] Rangée du milieu
   *[2] Rangée du fond
}, { $column ->
    [0] tout à gauche
    [1] à gauche
    [2] à droite
   *[3] tout à droite
}
cocked = Je ne vois pas bien les deux dés. Relance-les tous les deux !
same-pug = C'est le même carlin. Essaie un autre !
no-squeezes-left = Seulement deux carlins par lancer. { $player }, lance les dés !
out-of-turn = Attends un peu ! C'est { $player } qui joue.
missed-roll = { $player }, je n'ai pas vu ton lancer.
missed-squeeze = { $player }, j'ai manqué une langue. Ton score est juste ?
kept-wrongly = Oups ! Ce carlin retourne à sa place.
not-taken = { $player }, ce carlin est à toi ! Pose-le sur ton parc.
wrong-place = Oups ! Ce carlin n'est pas au bon endroit.
shuffled = Chaque carlin aime sa place. Remets-le là où il était !
tongue-stuck = Une langue est restée dehors. Rentre-la !
pug-missing = Je crois qu'il manque un carlin au milieu.
ask-dice = J'ai un doute sur les dés. Que montrent-ils ?
ask-tongue = { $player }, montre-moi encore ! Tourne le carlin vers la caméra, ou dis-moi la couleur.
ask-won = { $player }, je n'ai pas tout vu. As-tu gagné un carlin ?
ask-count = { $player }, regarde ton parc. { $count ->
    [0] Y a-t-il un carlin dessus ?
    [one] Y a-t-il plus d'un carlin dessus ?
   *[other] Y a-t-il plus de { $count } carlins dessus ?
}
other-dice = Autre chose

## Practice

lesson-pugs = Chaque carlin cache une langue de couleur.
lesson-places = Depuis la place de { $player }, il y a la rangée de devant, celle du milieu et celle du fond. Leurs places sont : tout à gauche, à gauche, à droite et tout à droite.
lesson-parklet = { $player }, ton parc est la carte juste devant toi.
lesson-steal = Tu peux aussi prendre un bon carlin sur le parc des autres.
lesson-win = Il faut six carlins pour gagner.
step-roll = { $player }, lance les deux dés.
step-squeeze = { $player }, presse un carlin pour trouver une de ces couleurs.
step-show = Montre sa langue à Pugeye.
step-squeeze-again = { $player }, presse encore un carlin.
step-keep = { $player }, pose ce carlin sur ton parc.
step-put-back = { $player }, remets ce carlin à sa place.
step-remember = Retiens sa couleur.
coach-miss = Remets-le à la même place, et souviens-toi de lui.
coach-take = Pose-le sur ton parc.
coach-again = Avec deux bonnes langues, on relance.
tidy-pugs = Remettez tous les carlins dans leurs rangées, en les mélangeant.

## The rows

step-rows = Posez les carlins en trois rangées de quatre, devant { $player }.
rows-spacing = Laissez la place d'un doigt entre eux.
rows-counted = { $count ->
    [0] Je ne vois pas de carlin
    [one] Je vois un carlin
   *[other] Je vois { $count } carlins
} au milieu, et il en faut { $wanted }.
rows-scattered = Les carlins ne sont pas encore en rangées.
rows-turned = Les rangées sont dans le mauvais sens.
rows-across = Chaque rangée de quatre va de la gauche à la droite de { $player }.
rows-nearly = Presque ! Un carlin n'est pas aligné.
rows-straighten = Alignez-le : { $gap }.
rows-move = Il est près de cette place : { $near }. Mettez-le dans le trou : { $gap }.
rows-good = Bien, voilà les trois rangées.
rows-let-be = Je nomme les carlins comme ils sont posés.

## Guiding a hand

to-spot = vers ce carlin
to-pugs = vers les carlins
to-put-back = pour le remettre
to-dice = vers les dés
to-other-die = vers l'autre dé
to-own-parklet = vers ton parc
to-parklet = vers le parc de { $player }
at-home = Pose-le ici.
at-dice = Voici les dés.
at-other-die = Voici l'autre dé.
at-parklet = Cherche ton parc du bout des doigts, et pose-le dessus.
spot-empty = { $spot }, vide
# The ways in which a player may ask to be guided. Commas part them.
say-dice = les dés, dés
say-parklet = mon parc, le parc

## The window

game-tongues-out = Tongues Out!
blurb-tongues-out = Quel carlin a la bonne langue ?
steal = Voler les carlins des autres (dès 6 ans)
row = { $row ->
    [0] Rangée de devant
    [1] Rangée du milieu
   *[2] Rangée du fond
}
the-dice = Les dés
the-middle = Le milieu
parklet = Chez { $player }
enter-first-die = { $player } lance. Que montre le premier dé ?
enter-second-die = Et l'autre dé de { $player } ?
enter-tongue = De quelle couleur est la langue ?
enter-parklet = À qui est ce carlin ?
collected-pug = Carlin déjà gagné
next-player = Joueur suivant
fix-first-die = Le premier dé était
fix-second-die = L'autre dé était
fix-tongue = La langue était
fix-from = Sa place était
past-keep = { $player } a gardé un carlin.
lay-out-tongues-out = Posez tous les carlins au milieu, sans qu'ils se touchent, avec les dés à côté.
learnt-tongues-out = J'ai trouvé { $count ->
    [one] { $count } carlin.
   *[other] { $count } carlins.
} Si c'est juste, continuez !
fix-color-tongues-out = Tournez les deux dés sur le { $color }, ou cliquez sur cette couleur dans l'image.
check-do-tongues-out = Essai { $number } sur 10 : pressez un carlin.
check-truth-tongues-out = J'ai vu une langue. De quelle couleur était-elle vraiment ?

piece-die = Pièce { $number }, prise pour un dé qui montre du { $color }
piece-pug = Pièce { $number }, prise pour un carlin
