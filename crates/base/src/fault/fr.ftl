# Each is part of a sentence, so it has no capital and no full stop. $detail is the whole error in English.

how-to-install = { $command ->
    [none] installez { $package }
   *[other] lancez `{ $command } { $package }`
}
replug = débranchez la caméra, puis rebranchez-la
check-the-phone = vérifiez le Wi-Fi, et que l'appli de caméra du téléphone est ouverte
remedy = { $device ->
    [stream] { check-the-phone }
   *[camera] { replug }
}
silent = { $device ->
    [stream] le téléphone
   *[camera] la caméra
} ne répond plus : { remedy }

## Cameras and streams

no-camera = je ne trouve pas la caméra : branchez-la, ou choisissez-en une autre
no-source = je ne trouve pas la caméra : branchez-la, ou choisissez-en une autre
unplugged = je ne trouve pas la caméra : branchez-la, ou choisissez-en une autre
busy = la caméra est occupée : fermez l'autre programme qui s'en sert
not-permitted = ce compte n'a pas le droit d'utiliser la caméra : { $system ->
    [linux] lancez `sudo usermod -aG video $USER`, puis fermez et rouvrez la session
   *[other] autorisez-la sous Confidentialité, Caméra dans les réglages du système
}
camera-failed = la caméra ne marche pas : { replug }
driver-failed = { silent }
stalled = { silent }
lost = { silent }
damaged-pictures = les images arrivent abîmées : { remedy }
frozen = l'image est figée : { remedy }
changed-shape = l'image a changé de forme : remettez la caméra comme elle était
bad-address = l'adresse doit commencer par http:// ou rtsp://
no-answer = rien ne répond à cette adresse : vérifiez-la, ainsi que le Wi-Fi et l'appli du téléphone
login-needed = cette caméra demande un identifiant et un mot de passe : donnez-les
login-refused = cette caméra refuse l'accès : vérifiez l'identifiant et le mot de passe
no-video = cette adresse répond, mais sans vidéo : lancez la vidéo dans l'appli, ou donnez l'adresse complète
not-live = cette adresse est un enregistrement, pas une caméra : donnez celle de la vidéo en direct

## In a browser

browser-refused = cette page n'a pas le droit d'utiliser la caméra : autorisez-la dans les réglages du navigateur pour ce site, puis réessayez
browser-no-microphone = je n'ai pas pu écouter : autorisez le micro dans les réglages du navigateur pour cette page, et réessayez
browser-no-camera = cet appareil n'a pas de caméra que le navigateur puisse utiliser
browser-busy = la caméra ne démarre pas : fermez toute autre application qui s'en sert
browser-stalled = la caméra s'est arrêtée : gardez cette page au premier plan, et je la relancerai
browser-insecure = un navigateur ne prête la caméra qu'à une adresse qui commence par https
browser-unreadable = ce navigateur ne peut pas ouvrir ce fichier : choisissez une photo JPEG ou une vidéo MP4

## Players and calls

no-name = ce joueur n'a pas de nom : donnez-lui-en un
long-name = un nom tient sur une ligne, en { $most } caractères au plus
same-seat = { $one } et { $other } ont la même place : donnez à chacun la sienne
same-name = deux joueurs ont le même nom : donnez à chacun le sien
away = { $name } n'est pas là aujourd'hui, et il reste trop peu de joueurs pour reprendre cette partie
against-the-rules = les règles ne le permettent pas à ce moment-là
no-such-call = cette décision n'existe pas
seating-corrected = une arrivée ou un départ peut se défaire, mais pas se corriger
nothing-to-undo = il n'y a rien à défaire
nothing-to-redo = il n'y a rien à refaire
question-closed = cette question n'est plus posée
catching-up = je n'ai pas encore rattrapé l'enregistrement
clip-gone = je n'ai plus la vidéo de cette décision

## The voice

no-sound = je n'ai pas de son : branchez un haut-parleur, et choisissez-le dans les réglages du système
no-espeak = il me manque espeak-ng pour parler : { how-to-install }
offline = le téléchargement a échoué : vérifiez la connexion à Internet, puis réessayez
no-microphone = je n'ai pas de micro, alors je n'entends pas les joueurs : branchez-en un, et choisissez-le dans les réglages du système
microphone-lost = le micro s'est arrêté, alors je n'entends plus les joueurs : rebranchez-le, puis désactivez et réactivez l'écoute
bad-speech-model = je ne peux pas me servir de ce modèle d'écoute : il faut les fichiers model.safetensors et vocab.json de Whisper

## Files

second-copy = un autre Pugeye se sert de cette partie : fermez-le
newer-journal = un fichier vient d'une version plus récente : mettez Pugeye à jour ({ $detail })
newer-file = un fichier vient d'une version plus récente : mettez Pugeye à jour ({ $detail })
disk-full = le disque est plein
no-file = ce fichier n'existe pas : vérifiez son chemin
no-heif = il me manque heif-convert pour lire cette photo HEIC : { how-to-install }, ou enregistrez-la en JPEG
bad-photo = je ne peux pas lire ce fichier : prenez une photo JPEG ou une vidéo MP4 ({ $detail })
bad-video = je ne peux pas lire ce fichier : prenez une photo JPEG ou une vidéo MP4 ({ $detail })
bad-settings = le fichier des réglages est illisible ({ $detail })
bad-profile = ce que j'avais appris de votre boîte est illisible : montrez-moi les pièces à nouveau ({ $detail })
bad-journal = je ne peux ni lire ni écrire cette partie ({ $detail })
no-call = rien n'a été joué dans la partie { $path } : il n'y a rien à garder
not-backup = { $path } n'est pas une sauvegarde de Pugeye : rien n'a été modifié
bad-backup = la sauvegarde { $path } est abîmée : rien n'a été modifié ({ $detail })
large-backup = il y a trop de choses pour une sauvegarde, qui contient 16 Mio : supprimez d'anciennes parties

## Errors that come with their own English: see foreign.rs

other = quelque chose ne va pas. Le détail est en anglais : { $detail }
denied = je n'ai pas le droit d'utiliser ce fichier ou ce dossier ({ $detail })
too-many-players = il y a trop de joueurs pour ce jeu
too-few-players = il faut au moins deux joueurs
no-such-player = ce joueur n'est pas dans la partie
out-of-turn = c'est le tour d'un autre joueur
game-over = la partie est finie
few-dogs = il faut de trois à six chiens
not-rolled = il faut d'abord lancer les dés
no-pug = il n'y a pas de carlin à cet endroit

## Teaching the pieces

pictures-differ = l'image a changé de forme : recommencez sans bouger la caméra
table-not-empty = il y avait des pièces sur la table vide : recommencez
too-dark = l'image est trop sombre pour voir les pièces : allumez une lampe, ou rapprochez-vous d'une fenêtre
too-bright = l'image est trop claire pour voir les pièces : sortez la table du soleil, ou éloignez la lampe
too-far = les pièces sont trop petites dans l'image : rapprochez la caméra
faint-leads = je vois les chiens, mais pas leurs laisses sur cette table : mettez une nappe unie d'une autre couleur
few-leads = je vois trop peu de laisses : posez-en au moins trois côte à côte, avec tous les chiens et toutes les balles en vue
few-pugs = je vois trop peu de carlins : posez-les tous en vue, sans qu'ils se touchent, avec les dés à côté
two-colors = les dés montrent deux couleurs : tournez-les tous les deux sur la même
no-die = je ne vois pas de dé : mettez-en un devant la caméra
