# Each is part of a sentence, so it has no capital and no full stop. Its arguments are the fields of its `Fault`.

how-to-install = { $command ->
    [none] install { $package }
   *[other] run `{ $command } { $package }`
}
replug = unplug it and plug it in again
check-the-phone = check the Wi-Fi, and that the phone is awake with its camera app open
remedy = { $device ->
    [stream] { check-the-phone }
   *[camera] { replug }
}

## Cameras and streams

no-camera = there is no camera { $number }: plug one in, or see `pugeye cameras`
no-source = there is no file, folder or camera called "{ $name }": check the path, or see `pugeye cameras`
unplugged = { $name } is unplugged: plug it in again
busy = { $name } is busy: close the other program that is using it
not-permitted = this account is not allowed to use { $name }: { $system ->
    [linux] run `sudo usermod -aG video $USER`, then log out and in again
   *[other] allow it under Privacy, Camera in the system's settings
}
camera-failed = { $name } does not work ({ $error }): { replug }
driver-failed = the driver of { $name } failed: { remedy }
stalled = { $name } has stopped sending pictures: { remedy }
lost = { $name } was lost: { remedy }
damaged-pictures = { $name } sends damaged pictures: { remedy }
frozen = { $name } is frozen on one picture: { remedy }
changed-shape = { $name } changed shape: turn it or set it back to { $width }×{ $height }
bad-address = cannot open { $name } (use an address that starts with http:// or rtsp://)
no-answer = { $name } does not answer: check its address; { check-the-phone }
login-needed = { $name } wants a login: give its user name and password
login-refused = { $name } refuses the login: check the user name and password
no-video = { $name } answers, but gives no video: start it in the camera app, or give the whole address that the app shows
not-live = { $name } is a recording, not a live camera: download it and give the file

## In a browser

browser-refused = this page may not use the camera: allow it in the browser's settings for this site, then try again
browser-no-microphone = I could not listen: allow the microphone in the browser's settings for this page, and try again
browser-no-camera = this device has no camera that the browser can use
browser-busy = the camera will not start: close any other app that is using it
browser-stalled = the camera has stopped: keep this page in front, and I will start it again
browser-insecure = a browser gives the camera only to an address that starts with https
browser-unreadable = this browser cannot open that file: choose a JPEG photo or an MP4 clip

## Players and calls

no-name = the player at seat { $seat } has no name: give one
long-name = the name at seat { $seat } must be one line of at most { $most } characters
same-seat = { $one } and { $other } are both in seat { $seat }: give each their own
same-name = two players are called { $name }: give each their own name
away = { $name } is away today, and too few players are left to go on with this match
against-the-rules = the rules do not allow that there
no-such-call = there is no such call
seating-corrected = joining and leaving can be undone, but not corrected
nothing-to-undo = there is nothing to undo
nothing-to-redo = there is nothing to redo
question-closed = that question is no longer open
catching-up = the referee is still catching up with the recording
clip-gone = the clip of that call is no longer held

## The voice

no-sound = no sound device works, so nothing is spoken: connect a speaker, and choose it in the system's sound settings
no-espeak = espeak-ng is missing, so nothing is spoken: { how-to-install }
offline = { $error }; check the internet connection and try again
no-microphone = no microphone works, so the players are not heard: connect one, and choose it in the system's sound settings
microphone-lost = the microphone has stopped, so the players are no longer heard: plug it in again, and switch hearing off and on
bad-speech-model = cannot use the speech model in { $path } (it needs Whisper's model.safetensors and vocab.json; if Pugeye downloaded them, delete that folder)

## Files

second-copy = another copy of Pugeye is using it
newer-journal = it is from a newer release, and is left as it is: update Pugeye to use it
newer-file = it is in format { $version }, from a newer release, and is left as it is: update Pugeye to use it
disk-full = its disk is full: free some space
no-file = there is no file called { $path }: check the path
no-heif = it is HEIC, which needs heif-convert: { how-to-install }, or save it as JPEG
bad-photo = cannot read the photo { $path }
bad-video = cannot play the video { $path }
bad-settings = cannot use the settings { $path }
bad-profile = cannot use the profile { $path } (`pugeye calibrate` makes a new one)
bad-journal = cannot use the journal { $path } (choose another file)
no-call = the match in { $path } has no call, so there is nothing to keep
not-backup = { $path } is not a Pugeye backup, so nothing was changed
bad-backup = cannot restore { $path }, so nothing was changed
large-backup = there is too much for one backup, which holds 16 MiB: delete some old matches
