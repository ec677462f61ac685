## The narrator

how-dog-rush = Tirez la balle du chien annoncé. Il faut quatre os pour gagner.
turn-to-drop = { $player }, à toi de lâcher les laisses.
turn-by-touch = { $player }, cette manche est rien que pour toi. Lâche les laisses.
plays-by-touch = { $player } joue au toucher, et aura des manches en solo.
lend-a-hand = Posez la main de { $player } sur ce chien.
called = Trouvez le chien { $dog } !
called-brief = Le chien { $dog } !
called-late = Le chien annoncé était le { $dog }.
no-call = Aucun chien n'est encore annoncé.
pulled = { $player } a tiré le chien { $dog }.
pulled-short = C'était le { $dog }.
right-dog = C'est le bon chien, { $player } !
right-dog-short = Oui, { $player } !
wrong-dog = Ce n'est pas ce chien, { $player }.
wrong-dog-short = Non, { $player }.
pulled-two = { $player } a tiré deux balles, et ça compte comme une erreur.
pulled-two-short = Deux balles, { $player }.
foul = { $player }, on regarde sans toucher. Cette manche ne compte pas.
foul-short = Pas touche, { $player }.
foul-wait = { $player }, attends ta manche. Celle-ci ne compte pas.
foul-wait-short = Attends, { $player }.
second-foul = { $player } a encore touché les laisses, et ça compte comme une erreur.
second-foul-short = Ça coûte un os, { $player }.
void = Cette manche ne compte pas.
void-short = Manche nulle.
void-dead-heat = Égalité. { void }
void-dead-heat-short = Égalité.
void-out-of-view = Je ne vois pas toutes les laisses. { void }
void-out-of-view-short = Hors champ.
void-no-pull = Je n'ai vu personne tirer. { void }
void-no-pull-short = Manche nulle.
void-stirred = Les laisses ont bougé. { void }
void-stirred-short = Ça a bougé.
void-unanswered = Cette manche reste à décider.
void-unanswered-short = À décider.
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
bones-short = { $player } { $count ->
    [0] n'en a pas
    [one] en a un
   *[other] en a { $count }
}.
pulled-before-call = On a tiré avant l'annonce.
# The ways in which a player may call a dog.
say-dog = { $dog }, le { $dog }, chien { $dog }, le chien { $dog }
keep-pulling = Continue de tirer, { $player } !
keep-pulling-whoever = Toi qui tires, continue !
take-bone = Prends un os.
put-bone-back = Rends un os.
drop-afresh = Ramasse toutes les laisses, et lâche-les.
pull-it-out = { $player }, sors ta laisse en entier !
wave-if-first = Qui a tiré en premier fait coucou !
earlier-round = Revenons à la manche du chien { $dog }.
ask-if-player = Est-ce { $player } qui a tiré ?
ask-if-dog = { $player }, est-ce le chien { $dog } qui est venu ?
ask-if-pulled = Est-ce que { $player } a tiré le chien { $dog } ?
forgotten = On ne sait plus
ask-dead-heat = C'est trop serré. Qui a tiré en premier ?
ask-who = Je n'ai pas vu à qui était cette main. Qui a tiré ?
ask-call = Quel chien était annoncé ?
ask-dog = Quel chien { $player } a tiré ?
drop-again = On rejoue
dogs-seen = { $count ->
    [0] Je ne vois aucun chien sur la table.
    [one] Je vois un chien : { $dogs }.
   *[other] Je vois { $count } chiens : { $dogs }.
}

## Practice

lesson-leads = Chaque chien a une laisse, avec une balle au bout.
lesson-bones = Il faut quatre os pour gagner.
step-alone = { $player }, cette manche est pour toi.
step-gather = { $player }, soulève toutes les laisses d'une main.
step-drop = Lâche-les au milieu de la table.
step-call-and-drop = Annonce un chien, et lâche-les au milieu.
step-follow = Suivez des yeux la laisse de ce chien, jusqu'à sa balle.
step-feel = { $player }, pars de ce chien, et glisse tes doigts le long de sa laisse.
step-pull = Tire la balle qui est au bout de sa laisse.
step-first = Avant les autres !
coach-right = Dans la partie, ça fait gagner un os.
coach-wrong = Dans la partie, ça fait perdre un os.
coach-time-up = Ça ne coûte rien.
this-dog = C'est le chien { $dog }.

## Guiding a hand

to-dog = vers le chien { $dog }
to-leads = vers les laisses
to-middle = vers le milieu
at-dog = C'est le chien. Suis sa laisse.
at-leads = Voici les laisses. Ramasse-les toutes.
at-middle = Lâche-les ici.

## The window

game-dog-rush = Dog Rush
blurb-dog-rush = Suis la laisse, et tire avant les autres !
dogs-in-play = Les chiens en jeu. Trois ou quatre, c'est plus facile pour les petits.
players-call = Les joueurs annoncent le chien
touch-game = Règle maison : le jeu au toucher, pour les joueurs aveugles
touch-time = Temps pour chaque lâcher
call-a-dog = Annonce un chien !
pick-for-us = Au hasard
enter-who = Qui a tiré en premier ?
enter-dog = Quel chien { $player } a tiré ?
two-balls = Deux balles
touched-leads = A touché les laisses
fix-pulled = Le chien était
fix-called = L'annonce était
fix-touched = A touché
fix-player-pulled = { $player } a tiré
fix-player-right = { $player } a bien trouvé
one-pull = Une seule balle a été tirée.
past-foul = { $player } a touché les laisses.
lay-out-dog-rush = Posez les laisses côte à côte, sans qu'elles se touchent, avec tous les chiens et toutes les balles en vue.
learnt-dog-rush = J'ai trouvé { $count ->
    [0] zéro laisse.
    [one] une laisse.
   *[other] { $count } laisses.
} Si c'est juste, continuez !
fix-color-dog-rush = Cliquez sur le chien { $color } dans l'image, ou atteignez-le avec Tab ou les flèches.
check-do-dog-rush = Essai { $number } sur 10 : lâchez les laisses, attendez un peu, puis tirez une balle.
check-truth-dog-rush = J'ai vu tirer. Quel chien était-ce vraiment ?

choose-file-dog-rush = Quelle photo ou vidéo de Dog Rush ?
piece-dog = Pièce { $number }, prise pour le chien { $color }
piece-ball = Pièce { $number }, prise pour une balle
pull-gap = La deuxième balle a bougé { $ms } ms plus tard.
pull-gap-unseen = Une autre balle a peut-être été tirée, et je n'ai pas vu quand.
verify-title-dog-rush = Quelle balle, quel chien ?
verifying-dog-rush = Je suis les laisses…
verify-leads = { $count ->
    [0] Je n'ai trouvé aucune laisse.
    [one] J'ai suivi une laisse.
   *[other] J'ai suivi { $count } laisses.
}
verify-dog = chien { $dog }
verify-ball = Le chien { $dog } a la balle { $number } en partant de la gauche, { $place }.
verify-ball-unsure = Le chien { $dog } a peut-être la balle { $number } en partant de la gauche, { $place }.
verify-no-ball = Je ne trouve pas la balle du chien { $dog }.
verify-place = { $ninth ->
    [0] en haut à gauche
    [1] en haut
    [2] en haut à droite
    [3] à gauche
    [5] à droite
    [6] en bas à gauche
    [7] en bas
    [8] en bas à droite
   *[4] au milieu
}
verify-unsure = Je ne suis pas sûr de celles-ci : { $dogs }.
verify-pull = Le premier chien tiré est le { $dog }.
verify-pull-unsure = Je ne sais pas quel chien a été tiré en premier.
verify-no-pull = Je n'ai vu personne tirer dans cette vidéo.
verify-side = La main venait de { $hour } h sur l'image.
verify-unknown-rate = Si cette vidéo est au ralenti, une égalité peut m'échapper.
verify-tie = C'est trop serré pour trancher.
