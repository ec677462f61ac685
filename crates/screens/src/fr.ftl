## Everywhere

home = Accueil
close = Fermer
dismiss = OK
cancel = Annuler
back = Retour
next = Suivant
skip = Passer
try-again = Réessayer
saved-in = Enregistré dans { $path }
control-on = { $name }, activé
control-off = { $name }, désactivé
step-down = { $name }, { $value } : moins
step-up = { $name }, { $value } : plus
live-picture = Ce que voit la caméra
opening-camera = J'attends l'image…

## Home

welcome = Bonjour ! Je suis Pugeye, votre arbitre. Tabulation pour avancer, Entrée pour choisir.
tagline = Vous jouez. Je regarde, je compte et j'applaudis.
no-camera-found = Je ne trouve pas de webcam. Regardez la démo, prenez un téléphone, ou laissez-moi compter les points.
play-game = Jouer à { $game }
watch-demo = Voir la démo
change-setup = Préparer
check-box = Tester ma boîte
resume-match = Reprendre la partie
unfinished-match = Une partie de { $game } attend : { $players }
settle-dispute = Juger une photo ou une vidéo

## Choosing a file or a folder

choose-file = Quel fichier ?
choose-folder = Où dois-je l'enregistrer ?
folder = Dossier { $name }
folder-above = Remonter
folder-holds = { $name } : { $count ->
    [0] rien à ouvrir.
    [one] un élément à ouvrir.
   *[other] { $count } éléments à ouvrir.
}
typed-path = Chemin
save-here = Enregistrer ici
more = La suite

## Choosing a camera

step-camera = Caméra
step-aim = Cadrage
step-teach = Pièces
step-players = Joueurs
choose-camera = Par quelle caméra dois-je regarder ?
looking-for-cameras = Je cherche des caméras…
look-again = Chercher encore
use-camera = Utiliser { $name }
use-phone = Utiliser un téléphone
phone-how = Installez IP Webcam sur un téléphone Android, ou IP Camera Lite sur un iPhone ou un iPad. Lancez son serveur sur le même Wi-Fi, puis tapez l'adresse affichée.
phone-address = Adresse, comme http://192.168.1.20:8080/video
phone-user = Identifiant, s'il en faut un
phone-password = Mot de passe, s'il en faut un
connect = Se connecter
no-camera = Compter les points sans caméra
privacy = Aucune image ne quitte cet ordinateur, et aucune n'est gardée sans votre demande.

## Aiming it

aim-down = Dirigez la caméra vers le milieu de la table.
aim-by-ear = Pour cadrer à l'oreille, choisissez : { from-my-place }.
mount-how = Posez un carton au bord de la table. Placez dessus le téléphone dans une tasse, ou une tablette ou un ordinateur, penché vers le jeu. L'objectif doit être entre 25 et 45 cm au-dessus de la table. Pour Dog Rush, fixez-le au-dessus de la table si possible.
advice-good = L'image est bonne !
advice-dark = Il fait trop sombre. Allumez la lumière.
advice-glare = Il y a un reflet. Déplacez la lampe, ou mettez une nappe unie.
advice-blurred = C'est flou. Essuyez l'objectif, ou montez un peu la caméra.
advice-far = Les pièces sont toutes petites. Approchez la caméra.
advice-steep = La caméra est trop penchée. Montez-la, pour qu'elle regarde plus vers le bas.
advice-no-pieces = Je ne vois pas de pièces. Mettez-les là où vise la caméra.
advice-left = Des pièces sont hors champ. Déplacez la caméra vers la gauche de l'image.
advice-right = Des pièces sont hors champ. Déplacez la caméra vers la droite de l'image.
advice-top = Des pièces sont hors champ. Déplacez la caméra vers le haut de l'image.
advice-bottom = Des pièces sont hors champ. Déplacez la caméra vers le bas de l'image.
advice-to-left = Des pièces sont hors champ. Déplacez la caméra vers votre gauche.
advice-to-right = Des pièces sont hors champ. Déplacez la caméra vers votre droite.
advice-away = Des pièces sont hors champ. Poussez la caméra vers l'autre côté de la table.
advice-towards = Des pièces sont hors champ. Ramenez la caméra vers vous.
advice-some-missing = Je ne vois pas toutes les pièces. Écartez-les, ou montez la caméra.
from-my-place = Me guider depuis ma place
placed = Je vois où vous êtes. Restez-y, et ne faites pas pivoter la caméra.
mirror-test = Est-ce en miroir ?
flip-picture = Retourner l'image
mirror-first = Agitez la main au-dessus de la table, depuis votre place.
mirror-second = Maintenant, agitez la main depuis le côté de la table à votre droite.
mirror-flipped = L'image était en miroir, alors je l'ai retournée.
mirror-fine = L'image est dans le bon sens.

## Teaching the pieces

teach-empty = Enlevez tout de la table, et vos mains aussi.
table-is-clear = La table est vide
pieces-are-out = Les pièces sont posées
start-over = Recommencer
learning = Je regarde bien…
what-was-learnt = Ce que j'ai trouvé dans l'image
your-colors = Les couleurs de votre boîte
your-colors-how = Si l'une semble fausse, choisissez-la et montrez-la-moi.
point-here = L'image : les flèches déplacent une croix, et Entrée montre
dice-show-color = Les dés montrent du { $color }
color-learnt = Maintenant, je connais votre { $color }.
color-missed = On dirait la table : je garde donc le { $color } que je connais. Montrez-moi la pièce elle-même.
show-a-squeeze = Me montrer une langue
fix-squeeze = Pressez un carlin devant la caméra, et ne bougez plus.
tongue-is-out = Il tire la langue
squeeze-learnt = Je connais maintenant les langues de vos carlins.
caution-dark = L'image est sombre : je devrai peut-être demander. Plus de lumière m'aiderait.
caution-bright = Une bonne partie de l'image est trop claire : je devrai peut-être demander. Moins de lumière m'aiderait.
caution-doubtful-leads = Je n'arrive pas à suivre toutes les laisses, même côte à côte. Essayez une nappe unie d'une autre couleur, ou rapprochez la caméra.
caution-alike = Sous cette lumière, le { $one } et le { $other } se ressemblent : je devrai peut-être demander. Une lampe blanche m'aiderait.
caution-no-dice = Je ne vois pas les dés. Choisissez chaque couleur, et montrez-moi cette face.
caution-no-tongue = Je ne vois pas de langue. Tournez le carlin vers la caméra, les doigts derrière sa bouche.
caution-trimmed = Quelque chose sur les carlins ressemble à une langue : je risque de manquer celles de cette couleur.
other-color = Nom d'une autre couleur
add-color = Ajouter
remove-color = Pas de { $color } dans ma boîte
color-removed = Je ne chercherai plus de { $color }.
not-a-piece = Ceci n'est pas une pièce
fix-not-a-piece = Cliquez sur le cercle qui n'entoure pas une pièce, ou atteignez-le avec Tab.
mark-ignored = Je ne prendrai plus cela pour une pièce.
mark-stays = Cela ressemble toujours à une pièce. Enlevez-le ou couvrez-le, puis recommencez.

## Players

who-plays = Qui joue ? Le plus jeune d'abord, puis dans le sens de l'horloge.
player-number = Joueur { $number }
name-of-player = Nom du joueur { $number }
add-player = Ajouter un joueur
remove-player = Enlever { $player }
seat-of = Place de { $player }
wave-how = Asseyez-vous où vous voulez. Au début de la partie, je demanderai à chacun de faire coucou.
o-clock = { $hour } h
listener = Nommer les places et guider la main pour
needs-of = Besoins : { $player }
needs-how = Appuyez sur une tête pour un animal, le jeu au toucher, le guidage ou une avance.
animal-needs-name = Tapez d'abord un prénom, pour choisir un animal et gagner des autocollants.
animal-for-stickers = Choisis un animal, et je le garderai dans Classe avec tes autocollants.
learn-to-play = Apprendre
start-match = C'est parti !
variants = Variantes et règles maison

## Playing

getting-ready = Je me prépare…
video-ended = La vidéo s'est terminée sans que je voie de gagnant.
demo-label = Démo : une table simulée
end-practice = Finir l'essai
first-to = Le premier à { $count } gagne !
menu = Menu
pause = Pause
go-on = Reprendre
undo = Défaire
redo = Refaire
fix-call = Corriger
enter-call = Saisir un coup à la main
ask-and-keys = Demander
slow-replay = Ralenti
rematch = Rejouer
rematch-warning = Cette partie n'est pas finie. Elle restera dans l'historique, et une nouvelle commencera.
rematch-anyway = Commencer une nouvelle partie
use-a-camera = Utiliser la caméra
teach-box = Montrez-moi vos pièces
teach-offer = Je dois souvent demander. Choisir { menu }, puis { teach-box }, peut m'aider.
wave-again = { $player } a changé de place
leave-match = { $player } s'en va
newcomer-name = Nouveau joueur
join-as = { $player } entre en jeu
join-match = Entrer dans la partie
cue-match = ding-ding
cue-miss = oups
cue-pull = sifflet
cue-win = fanfare
query-repeat = Répète
query-turn = À qui le tour ?
query-score = Quel est le score ?
query-wanted = Quels dés, quel chien ?
query-table = Qu'y a-t-il sur la table ?
query-answers = Lis-moi les réponses
last-captions = Montre ce que tu as dit
captions = Ce que j'ai dit
no-question = Je n'ai pas de question pour l'instant.
keys-hint = Les chiffres répondent aux questions. Tab avance, Entrée choisit, Échap ferme, Page suivante fait défiler, et F11 passe en plein écran.
guide-nowhere = Dans ce jeu, il n'y a rien vers quoi guider la main.
guide-no-camera = Il me faut une caméra pour guider une main.
guide-hand = Guide ma main
guide-where = Où dois-je guider ta main ?
diagnostics = Diagnostic
diagnostics-text = Fenêtre : { $fps } images par seconde. Image : { $frame }. Mains : { $hands }, pièces : { $pieces }.

## Calls by hand, and corrections

report-wrong = Cette décision était fausse : en faire un fichier
call-action = Décision { $number } : { $action }
fix-who = C'était
strike-out = Ce n'est pas arrivé
make-void = Ça ne compte pas
enter-afresh = Autre chose

## The photo finish

photo-finish = La photo-finish
replay-play = Lire au ralenti
replay-stop = Arrêter
step-back = Image précédente
step-forward = Image suivante
judge-aim = Cadrez toutes les pièces, sans aucune main dans l'image.
judge-this = Juger cette image
judge-live = Juger ce que voit la caméra
zoom = Zoom
zoom-how = Touchez l'image pour voir cet endroit de plus près.

## History

history = Historique
history-of = Afficher
history-everyone = Tous les joueurs
class-record = { $player }. Parties jouées : { $played }. Gagnées : { $wins }. Autocollants : { $stickers }.
resume-numbered = Reprendre la partie { $number }
delete-match = Supprimer la partie { $number }
delete-match-warning = Ceci supprime la partie de { $players }, et ses vidéos. { own-exports }
no-matches = Aucune partie n'a encore été jouée.
record = { $game } : { $wins ->
    [0] aucune victoire
    [one] une victoire
   *[other] { $wins } victoires
} en { $matches ->
    [0] aucune partie
    [one] une partie
   *[other] { $matches } parties
}
plot-accuracy = Réussite, partie par partie
plot-reaction = Temps de réaction, partie par partie
won-by = { $player } a gagné.
not-finished = Pas terminée.
deleted-player = Un joueur supprimé
show-rounds = Voir les tours de la partie { $number }
earlier-matches = Parties précédentes
past-right = Juste !
past-wrong = Raté.
export-csv = Exporter en CSV
export-json = Exporter en JSON
delete = Supprimer
delete-player = Supprimer { $player }
delete-everything = Tout supprimer
are-you-sure = Vraiment ?
delete-player-warning = Le nom de { $player } sera retiré de toutes les parties et de la classe. Son enregistrement et les vidéos de ces parties seront supprimés. Les autres gardent leurs résultats. { own-exports }
delete-everything-warning = Les parties, les noms, les vidéos, la classe, le choix de la caméra et ce que j'ai appris de vos boîtes seront supprimés. { own-exports }
own-exports = Les exports de pugeye-exports partent aussi, mais pas ceux que vous avez enregistrés ailleurs.
delete-for-good = Supprimer pour de bon

## Checking a box

check-save = Garder les images et mes réponses
check-missed = C'est fait, et tu n'as rien vu
check-nothing = Il n'y avait rien
check-agreed = C'est ce que j'ai vu !
check-differed = Là, je me suis trompé.
check-summary = J'ai vu juste { $right } fois sur { $tries }. Sûr mais faux : { $wrong }. Pas vu : { $missed }. J'aurais demandé : { $unsure }.
check-advice = Plus de lumière, une nappe unie, une caméra plus haute et un nouvel apprentissage des pièces m'aident beaucoup.

## A file to send

share-title = Ce que contient le fichier
share-blanking = J'efface tout ce qui entoure le jeu…
share-contents = Il contient mes décisions, vos réponses, ce que je sais de votre boîte, et { $count ->
    [0] aucune image
    [one] une image
   *[other] { $count } images
}. Il n'y a ni nom ni son.
share-clip = Il contient aussi { $seconds } s de vidéo.
share-look = Je n'ai gardé que la table autour des pièces. Regardez avant d'enregistrer : si vous voyez un visage, fermez cette fenêtre.
share-picture = Image
share-play = Lire la vidéo
share-save = Enregistrer ce fichier
share-how = Je ne l'envoie nulle part. Pour m'aider à progresser, joignez-le à un nouveau ticket (« issue ») sur la page GitHub de Pugeye, où tout le monde peut le voir.

## Settings

settings = Réglages
language = Langue
detail = Commentaire
detail-brief = Bref
detail-normal = Normal
detail-full = Complet
look = Couleurs
look-system = Comme le système
look-light = Clair
look-dark = Sombre
look-contrast = Contraste élevé
text-size = Taille du texte
reduced-motion = Réduire les animations
speak-controls = Dire chaque commande atteinte au clavier
voice-speed = Vitesse de la voix
voice-volume = Volume
try-voice = Essayer la voix
voice-sample = Trouvez le chien bleu !
natural-voice = Utiliser la voix naturelle
download-voice = Télécharger une voix naturelle ({ $mb } Mo)
downloading = Téléchargement de la voix : { $percent } %

## Files

use-this-camera = Utiliser cette caméra
choose-media = Choisir une photo ou une vidéo
transfer-how = Les parties et ce que je sais de votre boîte passent de la page à Pugeye sur ordinateur, et inversement, sous forme de fichiers.
open-file = Ouvrir une partie ou un profil
save-journal = Enregistrer dans un fichier
save-profile = Enregistrer le profil de { $game }
opened-journal = Cette partie de { $game } est dans l'historique.
opened-profile = J'utiliserai ce profil pour { $game }.
other-file = { $file } n'est ni une partie ni un profil. Un export sert à d'autres programmes : pour déplacer une partie, utilisez Enregistrer dans un fichier.
files = Fichiers
save-numbered = Enregistrer dans un fichier : partie { $number }
backup = Sauvegarde
backup-how = Un seul fichier contient les réglages, la classe, les prénoms enregistrés, toutes les parties et ce que je sais de vos boîtes. Il nomme les enfants : gardez-le en lieu sûr.
backup-save = Tout sauvegarder
backup-restore = Restaurer une sauvegarde
backup-left-out = Il manque un fichier dans la sauvegarde.
backup-conflict = Ceci existe déjà ici, et diffère de la sauvegarde : { $parts }. Dans les deux cas, ses parties s'ajoutent aux vôtres.
backup-settings = les réglages
backup-class = la classe
backup-profile = le profil de { $game }
backup-keep = Garder ce que j'ai
backup-replace = Remplacer pour de bon
backup-restored = La sauvegarde est restaurée. Parties ajoutées : { $count }.

## In a browser

page-privacy = Aucune image ne quitte cet appareil, et aucune n'est gardée sans votre demande.
page-home-screen = Avant de saisir des prénoms, mettez Pugeye sur l'écran d'accueil. Touchez le bouton Partager du navigateur, puis Sur l'écran d'accueil, et ouvrez-le de là.
page-home-screen-why = Dans le navigateur, les prénoms et les scores peuvent être effacés après une semaine sans visite. Ils ne passent pas tout seuls sur l'écran d'accueil.
page-sound-on = Touchez pour m'entendre
page-no-voice = Cet appareil n'a pas de voix française à lui : je ne parle donc pas. Installez-en une, ou autorisez une voix en ligne dans les réglages.
page-online-voice = Autoriser une voix en ligne
page-online-voice-note = Elle ne sert que si cet appareil n'en a aucune. Tout ce que je dis, avec les prénoms des enfants, est alors envoyé au fournisseur de cette voix.
page-android-voice = Android ne me dit pas si sa voix passe par Internet. Pour être sûr que non, jouez sans connexion.
page-unstored = Ce navigateur n'enregistre pas les scores : recharger la page les effacerait. Libérez de la place, ou quittez la navigation privée.
page-undeleted = Ce n'est pas supprimé : le navigateur le garde, et tout reviendra au rechargement de la page. Rechargez-la et réessayez, ou effacez les données de ce site dans les réglages du navigateur.
page-front-camera = La caméra avant
page-back-camera = La caméra arrière
page-take-photo = Prendre une photo
page-film-clip = Filmer une vidéo
page-film-elsewhere = Pour une vidéo, filmez avec l'app Appareil photo, puis choisissez-la ici. Filmée depuis cette page, elle serait trop petite.
page-hearing-size = La prochaine partie téléchargera { $mb } Mo depuis ce site.
page-microphone-refused = Cette page n'a pas le droit d'utiliser le micro : j'ai désactivé l'écoute. Autorisez-le dans les réglages du navigateur pour ce site.
page-hearing-failed = Je n'ai pas pu me mettre à l'écoute : je l'ai désactivée. Vérifiez le micro, la connexion et la place disponible.
