# Each is part of a sentence, so it has no capital and no full stop. $english is the cause as it was worded,
# and $command what it says to run.

cause-other = quelque chose ne va pas. Le détail est en anglais : { $english }
cause-install = { $command ->
    [none] installez-le
   *[other] lancez `{ $command }`
}

## Cameras

cause-unplugged = je ne trouve pas la caméra : branchez-la, ou choisissez-en une autre
cause-busy = la caméra est occupée : fermez l'autre programme qui s'en sert
cause-not-permitted = ce compte n'a pas le droit d'utiliser la caméra. Le remède est en anglais : { $english }
cause-changed-shape = l'image a changé de forme : remettez la caméra comme elle était
cause-frozen = l'image est figée : relancez l'appli du téléphone, ou débranchez et rebranchez la caméra
cause-login = cette caméra refuse l'accès : vérifiez l'identifiant et le mot de passe
cause-no-answer = rien ne répond à cette adresse : vérifiez-la, ainsi que le Wi-Fi et l'appli du téléphone
cause-no-video = cette adresse répond, mais sans vidéo : lancez la vidéo dans l'appli, ou donnez l'adresse complète
cause-not-live = cette adresse est un enregistrement, pas une caméra : donnez celle de la vidéo en direct
cause-bad-address = l'adresse doit commencer par http:// ou rtsp://
cause-phone-lost = le téléphone ne répond plus : vérifiez le Wi-Fi, et que son appli de caméra est ouverte
cause-camera-lost = la caméra ne répond plus : débranchez-la, puis rebranchez-la

## Teaching the pieces

cause-table-not-empty = il y avait des pièces sur la table vide : recommencez
cause-few-leads = je vois trop peu de laisses : posez-en au moins trois côte à côte, avec tous les chiens et toutes les balles en vue
cause-few-pugs = je vois trop peu de carlins : posez-les tous en vue, sans qu'ils se touchent, avec les dés à côté
cause-two-colors = les dés montrent deux couleurs : tournez-les tous les deux sur la même
cause-no-die = je ne vois pas de dé : mettez-en un sous la caméra

## Players and rules

cause-no-name = ce joueur n'a pas de nom : donnez-lui-en un
cause-long-name = un nom tient sur une ligne, en 40 caractères au plus
cause-same-seat = deux joueurs ont la même place : donnez à chacun la sienne
cause-same-name = deux joueurs ont le même nom : donnez à chacun le sien
cause-too-many-players = il y a trop de joueurs pour ce jeu
cause-too-few-players = il faut au moins deux joueurs
cause-few-dogs = il faut de trois à six chiens
cause-game-over = la partie est finie
cause-no-such-player = ce joueur n'est pas dans la partie
cause-not-rolled = il faut d'abord lancer les dés
cause-no-pug = il n'y a pas de carlin à cet endroit
cause-against-the-rules = les règles ne le permettent pas à ce moment-là
cause-nothing-to-undo = il n'y a rien à défaire
cause-nothing-to-redo = il n'y a rien à refaire
cause-question-closed = cette question n'est plus posée
cause-clip-gone = je n'ai plus la vidéo de cette décision

## The voice

cause-no-sound = je n'ai pas de son : branchez un haut-parleur, et choisissez-le dans les réglages du système
cause-no-espeak = il me manque espeak-ng pour parler : { cause-install }
cause-no-curl = il me manque curl pour télécharger : { cause-install }
cause-offline = le téléchargement a échoué : vérifiez la connexion à Internet, puis réessayez

## Files

cause-second-copy = un autre Pugeye se sert de cette partie : fermez-le
cause-newer-release = un fichier vient d'une version plus récente : mettez Pugeye à jour ({ $english })
cause-no-file = ce fichier n'existe pas : vérifiez son chemin
cause-no-heif = il me manque heif-convert pour lire cette photo HEIC : { cause-install }, ou enregistrez-la en JPEG
cause-disk-full = le disque est plein
cause-denied = je n'ai pas le droit d'utiliser ce fichier ou ce dossier ({ $english })
cause-bad-picture = je ne peux pas lire ce fichier : prenez une photo JPEG ou une vidéo MP4 ({ $english })
cause-bad-settings = le fichier des réglages est illisible ({ $english })
cause-bad-profile = ce que j'avais appris de votre boîte est illisible : montrez-moi les pièces à nouveau ({ $english })
cause-bad-journal = je ne peux ni lire ni écrire cette partie ({ $english })
