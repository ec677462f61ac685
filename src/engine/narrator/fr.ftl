## Colours

color-blue = bleu
color-yellow = jaune
color-green = vert
color-pink = rose
color-red = rouge
color-orange = orange
color-purple = violet
color-brown = marron
color-black = noir
color-white = blanc

## Either game

started = On joue !
resumed = On reprend notre partie.
won = { $player } gagne la partie !
joined = { $player } entre dans la partie.
left = { $player } quitte la partie.
corrected = Je corrige.
undone = J'annule.
redone = Ça compte de nouveau.
ignored = Ceci ne compte plus.
option = { $number } : { $option }.
paused = La partie est en pause.
unpaused = C'est reparti !
no-picture = Je ne vois plus la table, alors la partie attend : { $cause }
covered = Il fait trop noir. Dégagez la caméra, ou allumez la lumière.
camera-moved = La caméra a bougé. Tournez-la de nouveau vers la table.
restored = Je vois de nouveau la table.
unsaved = Le score n'est plus enregistré : { $cause }. Libérez de la place sur le disque, et je rattraperai.
saved = Le score est de nouveau enregistré.
refused = Je ne peux pas faire ça : { $cause }.

## Dog Rush

how-dog-rush = Tirez la balle du chien annoncé. Il faut quatre os pour gagner.
turn-to-drop = { $player }, à toi de lâcher les laisses.
called = Trouvez le chien { $dog } !
called-brief = Le chien { $dog } !
no-call = Aucun chien n'est encore annoncé.
pulled = { $player } a tiré le chien { $dog }.
right-dog = C'est le bon chien, { $player } !
wrong-dog = Ce n'est pas ce chien, { $player }.
pulled-two = { $player } a tiré deux balles, et ça compte comme une erreur.
foul = { $player }, on regarde sans toucher. Cette manche ne compte pas.
second-foul = { $player } a encore touché les laisses, et ça compte comme une erreur.
void = Cette manche ne compte pas.
void-dead-heat = Égalité. { void }
void-out-of-view = Je ne vois pas toutes les laisses. { void }
void-no-pull = Je n'ai vu personne tirer. { void }
void-stirred = Les laisses ont bougé. { void }
time-up = Le temps est écoulé.
seconds-left = { $player }, il te reste { $count ->
    [one] une seconde.
   *[other] { $count } secondes.
}
bones = { $count ->
    [0] { $player } n'a pas d'os.
    [one] { $player } a un os.
   *[other] { $player } a { $count } os.
}
keep-pulling = Continue de tirer !
ask-dead-heat = C'est trop serré. Qui a tiré en premier ?
ask-who = Je n'ai pas vu à qui était cette main. Qui a tiré ?
ask-call = Quel chien était annoncé ?
ask-dog = J'ai un doute. Quel chien { $player } a tiré ?
drop-again = On recommence
dogs-seen = { $count ->
    [0] Je ne vois aucun chien sur la table.
    [one] Je vois un chien : { $dogs }.
   *[other] Je vois { $count } chiens : { $dogs }.
}

## Tongues Out!

how-tongues-out = Trouvez les langues de la couleur des dés. Il faut six carlins pour gagner.
turn-to-roll = { $player }, à toi de lancer les dés.
turn-to-squeeze = { $player }, presse { $count ->
    [one] encore un carlin.
   *[other] { $count } carlins.
}
rolls-again = { $player } relance les dés !
dice = { $first } et { $second }
rolled = { $player } a fait { $dice }.
dice-show = Les dés montrent { $dice }.
no-roll = Les dés ne sont pas encore lancés.
revealed = { $player } trouve la couleur { $color }.
squeezed = { $player } a pressé un carlin.
miss = Raté.
match = C'est la bonne ! Ce carlin reste à sa place.
take = C'est la bonne ! { $player } prend le carlin.
kept = Je n'ai pas tout vu. { $player } a gardé un carlin, donc c'était la bonne couleur.
pugs = { $count ->
    [0] { $player } n'a pas de carlin.
    [one] { $player } a { $count } carlin.
   *[other] { $player } a { $count } carlins.
}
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
cocked = Je ne vois pas bien les deux dés. Relance-les !
same-pug = C'est le même carlin. Essaie un autre !
no-squeezes-left = Seulement deux carlins par lancer. { $player }, lance les dés !
out-of-turn = Attends un peu ! C'est { $player } qui joue.
missed-roll = { $player }, je n'ai pas vu ton lancer.
kept-wrongly = Oups ! Ce carlin retourne à sa place.
not-taken = { $player }, ce carlin est à toi ! Pose-le sur ton parc.
wrong-place = Oups ! Ce carlin n'est pas au bon endroit.
shuffled = Chaque carlin aime sa place. Remets-le là où il était !
tongue-stuck = Une langue est restée dehors. Rentre-la !
pug-missing = Je crois qu'il manque un carlin au milieu.
ask-dice = J'ai un doute sur les dés. Que montrent-ils ?
ask-tongue = { $player }, montre-moi encore ! Ou dis-moi la couleur.

## Guiding a hand

guide-show-hand = Mets ta main au-dessus de la table.
guide-not-in-view = Je ne vois pas ça sur la table.
guide-there = Stop ! C'est sous tes doigts.
guide-left = { $distance ->
    [near] Un peu à gauche.
   *[far] À gauche.
}
guide-right = { $distance ->
    [near] Un peu à droite.
   *[far] À droite.
}
guide-forward = { $distance ->
    [near] Avance un peu.
   *[far] Avance.
}
guide-back = { $distance ->
    [near] Recule un peu.
   *[far] Recule.
}
