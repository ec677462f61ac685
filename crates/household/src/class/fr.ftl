## The class list

class = Classe
class-children = Enfants
class-pick = Qui joue ?
class-groups = Groupes
class-tournament = Tournoi
class-game = Jeu
class-size = { $count ->
    [0] Il n'y a encore personne dans la classe.
    [one] Il y a un enfant dans la classe.
   *[other] Il y a { $count } enfants dans la classe.
}
class-names = Tapez des prénoms, ou collez une liste
class-add = Ajouter à la classe
class-preview = { $count ->
    [one] Un enfant à ajouter : { $names }
   *[other] { $count } enfants à ajouter : { $names }
}
child-away = { $player } (pas là)

## A list, before it is added

list-open = Ouvrir un fichier CSV ou Excel
list-to-check = Je vous montrerai cette liste à vérifier avant d'ajouter qui que ce soit.
list-check = Vérifier la liste
list-how = Choisissez où sont les prénoms, et décochez les lignes qui ne sont pas des enfants.
list-sheet = Lire
list-by-row = Un enfant par ligne
list-by-cell = Un enfant par case
list-accents = Si les accents sont faux, enregistrez le fichier en « CSV UTF-8 » ou en classeur Excel, et rouvrez-le.
list-name-column = Colonne du prénom
list-family-column = Colonne du nom de famille
list-column-like = { $cell }…
list-no-column = Aucune
list-order = Prénom
list-given-first = En premier
list-family-first = En dernier
list-whole = Garder le nom entier
list-add = Ajouter ces enfants
list-outcome = Résultat
list-new = Ajouter : { $player }
list-known = Déjà là : { $player }
list-left-out = Ligne ignorée
list-nameless = Pas de prénom dans la colonne choisie : { $row }
list-all-known = Déjà dans la classe : { $names }. Cochez une ligne si c'est un autre enfant du même prénom.
list-namesake = Plusieurs lignes pourraient être { $player }. Vérifiez que c'est bien le nouvel enfant qui est coché.
list-undo = { $count ->
    [one] Annuler l'ajout d'un enfant
   *[other] Annuler l'ajout de { $count } enfants
}
list-undone = J'ai annulé cet ajout.
list-undone-but = J'ai annulé cet ajout, sauf pour les enfants qui ont été modifiés ou ont joué depuis : { $names }.

## One child

child-card = Fiche de l'enfant
child-name = Prénom
child-rename = Changer le prénom
child-is-away = Pas là aujourd'hui
child-group = Groupe
child-face = Tête
child-needs = Besoins
need-touch = Joue au toucher
need-guided = Main guidée par la voix
need-head-start = Avance
need-detail = Commentaire
need-detail-usual = Comme les autres
child-saying = Dire le prénom
child-say-as = Écrivez-le comme il se prononce
child-hear = Écouter
child-record = Enregistrer le prénom
child-recording = Dis ton prénom maintenant !
child-keep-recording = Garder l'enregistrement
child-drop-recording = Effacer l'enregistrement
child-recording-note = Un enregistrement n'est gardé que si l'enfant le veut, et reste sur cet appareil.
child-heard-nothing = Je n'ai rien entendu. Approche-toi du micro, et recommence.
child-remove = Supprimer cet enfant
child-remove-warning = Ceci supprime { $player }, son enregistrement et ses autocollants, et retire son nom de toutes les parties.

## Faces

animal-fox = renard
animal-frog = grenouille
animal-panda = panda
animal-pig = cochon
animal-lion = lion
animal-owl = hibou
animal-cat = chat
animal-rabbit = lapin
animal-bear = ours
animal-penguin = manchot
animal-koala = koala
animal-pug = carlin
hat-none = tête nue
hat-party = chapeau pointu
hat-cap = casquette
hat-flower = fleur
hat-top = grand chapeau
hat-bow = nœud

## Playing in groups

pick-how = Choisissez de 2 à { $most } têtes : le plus jeune d'abord, puis dans le sens des aiguilles d'une montre.
pick-play = On joue !
group-size = Enfants par groupe
groups-make = Faire des groupes
groups-replace = Remplacer les groupes
groups-replace-warning = Ceci remplace les groupes actuels par de nouveaux groupes.
groups-rotate = Changer de partenaires
group-number = Groupe { $number }
group-play = Jouer : groupe { $number }
group-up-next = À vous
group-none = Sans groupe
groups-made = { $count ->
    [one] Il y a un groupe.
   *[other] Il y a { $count } groupes.
}
groups-back = Groupe suivant

## The tournament

tournament-how = Chaque groupe joue une poule. Les gagnants continuent jusqu'à tenir à une seule table : c'est la finale.
tournament-start = Lancer le tournoi
tournament-end = Terminer le tournoi
tournament-end-warning = Ceci efface le classement. Les parties et les autocollants restent.
tournament-back = Au tournoi
tournament-champion = { $player } remporte le tournoi !
tournament-next = À suivre : { $fixture }, avec { $players }.
fixture-heat = Poule { $number }
fixture-semi-final = Demi-finale { $number }
fixture-final = La finale
fixture-play = Jouer : { $fixture }
fixture-name-winner = Dire qui a gagné
fixture-won = { $player } a gagné.
table-title = Le classement
table-read = Le lire à voix haute
table-played = Jouées
table-wins = Gagnées
table-collected = Points
table-row = { $place }. { $player }. Parties jouées : { $played }. Gagnées : { $wins }. Points : { $collected }.

## Stickers

stickers = Autocollants
stickers-new = Nouveaux autocollants pour { $player } : { $stickers }.
sticker-to-earn = Encore à gagner : { $sticker }
sticker-first-match = Première partie
sticker-first-match-how = Joue une partie jusqu'au bout.
sticker-winner = Victoire
sticker-winner-how = Gagne une partie.
sticker-so-close = Presque
sticker-so-close-how = Finis à un point de la victoire.
sticker-hat-trick = Coup du chapeau
sticker-hat-trick-how = Trouve trois fois de suite.
sticker-sharp-eyes = Détective
sticker-sharp-eyes-how = Trouve à chacun de tes essais dans une partie.
sticker-comeback = Remontée
sticker-comeback-how = Gagne après avoir eu deux points de retard.
sticker-all-rounder = Touche-à-tout
sticker-all-rounder-how = Joue à deux jeux différents.
sticker-regular = Tope là
sticker-regular-how = Joue cinq parties.
sticker-finalist = Finaliste
sticker-finalist-how = Joue la finale d'un tournoi.
sticker-champion = La coupe
sticker-champion-how = Remporte un tournoi.

## Refusals

class-no-name = Je n'y trouve aucun prénom.
class-long-name = « { $name }… » est trop long : un nom a au plus { $most } caractères. Mettez un enfant par ligne.
class-same-name = Un autre enfant s'appelle { $name }. Ajoutez une initiale.
class-same-id = { $name } a le numéro d'un autre enfant.
class-nobody-new = Personne n'est coché.
class-long-list = Cette liste est trop longue : je lis { $most } lignes au plus. Copiez seulement celles de votre classe, et collez-les.
class-not-a-list = Je ne peux pas lire { $name } comme une liste. Enregistrez ce fichier en CSV, ou en classeur Excel (.xlsx) sans mot de passe.
class-class-full = Une classe compte au plus { $most } enfants.
class-gone = Cela n'existe plus.
class-too-few = Il faut au moins deux enfants présents.
class-table-full = Ce jeu se joue à { $most } au plus.
class-tournament-on = Terminez d'abord le tournoi en cours.
class-too-late = Ce résultat est acquis, car le tournoi a continué.
class-newer = Une version plus récente a enregistré cette classe. Mettez Pugeye à jour pour l'ouvrir.
