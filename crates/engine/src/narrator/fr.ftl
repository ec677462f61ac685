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

## Any game

started = On joue !
resumed = On reprend notre partie.
won = { $player } gagne la partie !
joined = { $player } entre dans la partie.
left = { $player } quitte la partie.
whose-turn = À { $player }.
whose-round = { $player }, en solo.
corrected = Je corrige.
corrected-short = Pardon.
undone = J'annule.
redone = Ça compte de nouveau.
ignored = Ceci ne compte plus.
before-the-win = Avant de dire qui gagne, j'ai une question.
yes = Oui
no = Non
option = { $number } : { $option }.
paused = La partie est en pause.
unpaused = C'est reparti !
no-picture = Je ne vois plus la table, alors la partie attend : { $cause }
covered = Il fait trop noir. Dégagez la caméra, ou allumez la lumière.
camera-moved = La caméra a bougé. Tournez-la de nouveau vers la table.
picture-blurred = L'image est floue, alors la partie attend. Essuyez l'objectif, ou reculez un peu la caméra.
picture-grey = L'image n'a pas de couleurs, alors la partie attend. Allumez la lumière, ou coupez le filtre ou le mode nuit de la caméra.
picture-turned = L'image a tourné. Je suis toujours la partie.
restored = Je vois de nouveau la table.
unsaved = Le score n'est plus enregistré : { $cause }. Libérez de la place sur le disque, et je rattraperai.
saved = Le score est de nouveau enregistré.
refused = Je ne peux pas faire ça : { $cause }.

## Seats

ask-wave = { $player }, fais coucou !
takes-seat = { $player } est à { $hour ->
    [one] une heure
   *[other] { $hour } heures
}.
no-wave = Je trouverai la place de { $player } en jouant.

## Practice

practice = Entraînement
practice-begins = On s'entraîne. Rien ne compte encore.
practice-no-score = C'est un entraînement, il n'y a pas de score.
practice-praise = Bravo !
practice-over = C'était l'entraînement, et maintenant ça compte.
sits = { $side ->
    [left] { $player } est à gauche de { $listener }.
    [right] { $player } est à droite de { $listener }.
   *[opposite] { $player } est en face de { $listener }.
}

## Guiding a hand

guide-show-hand = { $player }, mets ta main au-dessus de la table.
guide-start-again = { $player }, ramène ta main vers toi.
guide-not-in-view = { $player }, je ne vois pas ça sur la table.
guide-how = Quand je guide ta main, glisse-la tout près de la table. Le bip accélère quand tu approches.
guide-stop = Stop, { $player } !
guide-stopped = C'est là, { $player }.
guide-there = C'est sous tes doigts.
guide-step = { $step }, { $player }.
guide-first-step = { $step } { $target }, { $player }.
guide-way = { $eighth ->
    [0] À droite
    [1] Avance à droite
    [2] Avance
    [3] Avance à gauche
    [4] À gauche
    [5] Recule à gauche
    [6] Recule
   *[7] Recule à droite
}
guide-nudge = { $way } d'un doigt
guide-distance = { $way } { $count ->
    [0] un peu
    [1] d'une main
   *[other] de { $count } mains
}
