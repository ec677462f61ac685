## What the players say. Commas part the ways to say one thing, and the first is the usual one.

say-name = arbitre, Pugeye, Pug Eye, Peugaille
say-score = score, le score
say-repeat = répète, répéter, répétez
say-pause = pause
say-resume = reprends, on reprend
say-undo = annule, annuler, annulez
say-redo = rétablis, rétablir, rétabli
# Each line is one word, as the speech model may write it.
same-words =
    zéro, 0
    un, 1
    deux, 2, de
    trois, 3
    quatre, 4
    cinq, 5
    six, 6
    sept, 7, cette
    huit, 8
    neuf, 9
    dix, 10
    vert, verte, verre, vers
    violet, violette
    bleu, bleue
    pause, pose

## What the referee answers

say-it-again = Je n'ai pas bien entendu. Redis-le !
name-first = Pour changer le score, dis d'abord mon nom : arbitre, { $command }.
heard-undo = Tu as dit annule. Le dernier coup était : { $call }
heard-command = Tu as dit { $command }.

## The window

listening = J'écoute
listening-soon = Je me prépare à écouter
hearing-on = Écouter les joueurs. Aucun son n'est gardé ni envoyé.
hearing-help = Ils peuvent répondre aux questions, et dire « score », « répète », « pause » ou « arbitre, annule ». Pour annoncer le chien à voix haute, choisissez cette règle avec les joueurs.
hearing-download = Télécharger l'écoute ({ $mb } Mo)
hearing-folder = Un dossier avec un autre modèle Whisper
hearing-needs-model = Pour écouter, il me faut d'abord le modèle d'écoute.
own-words = Apprenez-moi comment un enfant dit un mot : appuyez dessus, puis dites-le.
own-word-now = Dis « { $word } » maintenant.
own-word-known = Je le reconnais déjà.
own-word-learnt = J'ai entendu « { $spelling } ». Je le prendrai pour « { $word } ».
own-word-taken = J'ai entendu « { $other } », alors je ne l'ai pas appris.
own-word-unclear = Je n'ai pas entendu un seul mot clair. Réessaie.
own-words-forget = Oublier les mots appris
