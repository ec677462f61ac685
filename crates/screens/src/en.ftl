## Everywhere

home = Home
close = Close
dismiss = OK
cancel = Cancel
back = Back
next = Next
skip = Skip
try-again = Try again
saved-in = Saved in { $path }
control-on = { $name }, on
control-off = { $name }, off
step-down = { $name }, { $value }: less
step-up = { $name }, { $value }: more
live-picture = What the camera sees
opening-camera = Waiting for the picture…

## Home

welcome = Hello! I'm Pugeye, your referee. Press Tab to move, and Enter to choose.
tagline = You play. I watch, count and cheer.
no-camera-found = I found no webcam. Watch the demo, use a phone, or let me just keep score.
play-game = Play { $game }
watch-demo = Watch the demo
change-setup = Set up
check-box = Check my box
resume-match = Resume the match
unfinished-match = { $game } is not finished: { $players }
settle-dispute = Judge a photo or a clip

## Choosing a file or a folder

choose-file = Which file?
choose-folder = Where shall I save it?
folder = Folder { $name }
folder-above = Up
folder-holds = { $name }: { $count ->
    [0] nothing to open.
    [one] one thing to open.
   *[other] { $count } things to open.
}
typed-path = Path
save-here = Save here
more = More

## Choosing a camera

step-camera = Camera
step-aim = Aim
step-teach = Pieces
step-players = Players
choose-camera = Which camera shall I look through?
looking-for-cameras = Looking for cameras…
look-again = Look again
use-camera = Use { $name }
use-phone = Use a phone
phone-how = Install IP Webcam on an Android phone, or IP Camera Lite on an iPhone or iPad. Start its server on the same Wi-Fi, and type the address that it shows.
phone-address = Address, such as http://192.168.1.20:8080/video
phone-user = User name, if it asks for one
phone-password = Password, if it asks for one
connect = Connect
no-camera = Keep score without a camera
privacy = No picture leaves this computer, and none is stored unless you ask.

## Aiming it

aim-down = Point the camera at the middle of the table.
aim-by-ear = To aim by ear, choose: { from-my-place }.
mount-how = Put a box at the table's edge. Stand the phone in a mug on top, or a tablet or laptop, tipped towards the game. The lens should be 25 to 45 cm above the table. For Dog Rush, fix it above the table if you can.
advice-good = That's a good picture!
advice-dark = It's too dark. Turn on a light.
advice-glare = There is glare. Move the lamp, or lay a plain cloth on the table.
advice-blurred = It's blurred. Wipe the lens, or raise the camera a little.
advice-far = The pieces look tiny. Bring the camera closer.
advice-steep = The camera is too slanted. Raise it, so that it looks further down.
advice-no-pieces = I see no pieces. Put them where the camera points.
advice-left = Some pieces are out of view. Move the camera towards the left of its picture.
advice-right = Some pieces are out of view. Move the camera towards the right of its picture.
advice-top = Some pieces are out of view. Move the camera towards the top of its picture.
advice-bottom = Some pieces are out of view. Move the camera towards the bottom of its picture.
advice-to-left = Some pieces are out of view. Move the camera to your left.
advice-to-right = Some pieces are out of view. Move the camera to your right.
advice-away = Some pieces are out of view. Move the camera away from you, across the table.
advice-towards = Some pieces are out of view. Move the camera towards you.
advice-some-missing = I can't see every piece. Spread them out, or raise the camera.
from-my-place = Directions from my place
placed = I see where you are. Stay there, and don't turn the camera round.
mirror-test = Is it mirrored?
flip-picture = Flip the picture
mirror-first = Wave over the table from where you are.
mirror-second = Now wave from the side of the table on your right.
mirror-flipped = The picture was mirrored, so I have flipped it.
mirror-fine = The picture is the right way round.

## Teaching the pieces

teach-empty = Take everything off the table, and your hands too.
table-is-clear = The table is clear
pieces-are-out = The pieces are out
start-over = Start over
learning = I'm having a good look…
what-was-learnt = What I found in the picture
your-colors = The colours in your box
your-colors-how = If one looks wrong, choose it and show it to me.
point-here = The picture: the arrows move a cross, and Enter points
dice-show-color = The dice show { $color }
color-learnt = Now I know your { $color }.
color-missed = That looks like the table, so I have kept the { $color } that I know. Point at the piece itself.
show-a-squeeze = Show me a tongue
fix-squeeze = Squeeze a pug in front of the camera, and hold it there.
tongue-is-out = Its tongue is out
squeeze-learnt = Now I know your pugs' tongues.
caution-dark = The picture is dark, so I may have to ask. More light will help.
caution-bright = Much of the picture is too bright, so I may have to ask. Less light will help.
caution-doubtful-leads = I can't follow every lead, even side by side. Try a plain cloth of another colour, or bring the camera nearer.
caution-alike = In this light { $one } and { $other } look alike, so I may have to ask. A white lamp will help.
caution-no-dice = I can't see the dice. Choose each colour, and show me that face.
caution-no-tongue = I can't see a tongue. Turn the pug's face to the camera, and keep your fingers behind its mouth.
caution-trimmed = Something on the pugs looks like a tongue, so I may miss a tongue of its colour.
other-color = Another colour's name
add-color = Add
remove-color = My box has no { $color }
color-removed = I won't look for { $color }.
not-a-piece = Something is not a piece
fix-not-a-piece = Click the ring that is not on a piece, or reach it with Tab.
mark-ignored = I won't take that for a piece again.
mark-stays = It still looks like a piece to me. Take it away or cover it, and start over.

## Players

who-plays = Who is playing? The youngest first, then clockwise.
player-number = Player { $number }
name-of-player = Name of player { $number }
add-player = Add a player
remove-player = Remove { $player }
seat-of = { $player }'s seat
wave-how = Sit anywhere. When the match starts, I will ask each of you to wave.
o-clock = { $hour } o'clock
listener = Name places and guide the hand for
needs-of = Needs: { $player }
needs-how = Press a face for an animal, touch play, guidance or a head start.
animal-needs-name = Type a name first, to choose an animal and collect stickers.
animal-for-stickers = Choose an animal, and I will keep it and your stickers in Class.
learn-to-play = Learn to play
start-match = Start!
variants = Variants and house rules

## Playing

getting-ready = Getting ready…
video-ended = The video ended before I saw anyone win.
demo-label = Demo: a simulated table
end-practice = End the practice
first-to = The first to { $count } wins!
menu = Menu
pause = Pause
go-on = Go on
undo = Undo
redo = Redo
fix-call = Fix a call
enter-call = Enter a call by hand
ask-and-keys = Ask me
slow-replay = Slow replay
rematch = Play again
rematch-warning = This match is not finished. It will stay in History, and a new one will start.
rematch-anyway = Start a new match
use-a-camera = Use the camera
teach-box = Teach me your pieces
teach-offer = I keep having to ask. It may help to choose { menu }, then { teach-box }.
wave-again = { $player } has moved
leave-match = { $player } leaves
newcomer-name = New player
join-as = { $player } joins
join-match = Join the match
cue-match = ding-ding
cue-miss = oops
cue-pull = whistle
cue-win = fanfare
query-repeat = Say that again
query-turn = Whose turn is it?
query-score = What's the score?
query-wanted = Which dice or dog?
query-table = What's on the table?
query-answers = Read me the answers
last-captions = Show what you said
captions = What I said
no-question = I have no question just now.
keys-hint = Digits answer a question. Tab moves, Enter chooses, Esc closes, Page Down scrolls, and F11 fills the screen.
guide-nowhere = This game has nothing to guide a hand to.
guide-no-camera = I need a camera to guide a hand.
guide-hand = Guide my hand
guide-where = Where shall I guide your hand?
diagnostics = Diagnostics
diagnostics-text = Window: { $fps } frames a second. Picture: { $frame }. Hands: { $hands }, pieces: { $pieces }.

## Calls by hand, and corrections

report-wrong = That call was wrong: make a file of it
call-action = Call { $number }: { $action }
fix-who = It was
strike-out = It didn't happen
make-void = It doesn't count
enter-afresh = Something else

## The photo finish

photo-finish = The photo finish
replay-play = Play slowly
replay-stop = Stop
step-back = Step back
step-forward = Step forward
judge-aim = Get every piece into the picture, and keep hands out of it.
judge-this = Judge this picture
judge-live = Judge what the camera sees
zoom = Zoom
zoom-how = Tap the picture to look closer there.

## History

history = History
history-of = Show
history-everyone = Every player
class-record = { $player }. Played: { $played }. Wins: { $wins }. Stickers: { $stickers }.
resume-numbered = Resume match { $number }
delete-match = Delete match { $number }
delete-match-warning = This deletes the match of { $players }, and its clips. { own-exports }
no-matches = No match has been played yet.
record = { $game }: { $wins ->
    [one] { $wins } win
   *[other] { $wins } wins
} in { $matches ->
    [one] { $matches } match
   *[other] { $matches } matches
}
plot-accuracy = Accuracy, match by match
plot-reaction = Reaction time, match by match
won-by = { $player } won.
not-finished = Not finished.
deleted-player = A deleted player
show-rounds = Show the rounds of match { $number }
earlier-matches = Earlier matches
past-right = Right!
past-wrong = Wrong.
export-csv = Export as CSV
export-json = Export as JSON
delete = Delete
delete-player = Delete { $player }
delete-everything = Delete everything
are-you-sure = Are you sure?
delete-player-warning = This takes { $player }'s name out of every match and out of the class, and deletes their recording and the clips of those matches. The others keep their results. { own-exports }
delete-everything-warning = This deletes every match, name and clip, the class, the choice of camera, and what I have learnt of your boxes. { own-exports }
own-exports = Exports in pugeye-exports go too, but not those that you saved elsewhere.
delete-for-good = Delete for good

## Checking a box

check-save = Keep the pictures and my answers
check-missed = I did, and you missed it
check-nothing = There was none
check-agreed = That's what I saw!
check-differed = I got that one wrong.
check-summary = I was right in { $right } of { $tries }. Sure but wrong: { $wrong }. Missed: { $missed }. Would have asked: { $unsure }.
check-advice = More light, a plain cloth, a higher camera, and teaching me the pieces again all help.

## A file to send

share-title = What the file holds
share-blanking = I'm blanking out the room…
share-contents = It holds my calls, your answers, what I have learnt of your box, and { $count ->
    [0] no picture
    [one] one picture
   *[other] { $count } pictures
}. It has no name and no sound.
share-clip = It also holds { $seconds } s of video.
share-look = I have kept only the table round the pieces. Look before you save it: if you see a face, close this.
share-picture = Picture
share-play = Play the clip
share-save = Save this file
share-how = I send it nowhere. To help me get better, attach it to a new issue on Pugeye's GitHub page, where anyone can see it.

## Settings

settings = Settings
language = Language
detail = Narration
detail-brief = Brief
detail-normal = Normal
detail-full = Full
look = Colours
look-system = As the system
look-light = Light
look-dark = Dark
look-contrast = High contrast
text-size = Text size
reduced-motion = Reduce motion
speak-controls = Speak each control that the keyboard reaches
voice-speed = Speed of the voice
voice-volume = Volume
try-voice = Try the voice
voice-sample = Find the blue dog!
natural-voice = Use the natural voice
download-voice = Download a natural voice ({ $mb } MB)
downloading = Downloading the voice: { $percent }%

## Files

use-this-camera = Use this camera
choose-media = Choose a photo or a clip
transfer-how = Matches and what I have learnt of your box move between the page and Pugeye on a computer, as files.
open-file = Open a match or a profile
save-journal = Save as a file
save-profile = Save the profile of { $game }
opened-journal = That match of { $game } is in the history.
opened-profile = I will use that profile for { $game }.
other-file = { $file } is neither a match nor a profile. An export is for other programs: to move a match, use Save as a file.
files = Files
save-numbered = Save as a file: match { $number }
backup = Backup
backup-how = One file holds the settings, the class, the recorded names, every match and what I have learnt of your boxes. It names the children, so keep it safe.
backup-save = Save everything
backup-restore = Restore a backup
backup-left-out = The backup lacks one file.
backup-conflict = These are here already, and differ from the backup's: { $parts }. Whichever you choose, its matches are added to yours.
backup-settings = the settings
backup-class = the class
backup-profile = the profile of { $game }
backup-keep = Keep mine
backup-replace = Replace mine for good
backup-restored = The backup is restored. Matches added: { $count }.

## In a browser

page-privacy = No picture leaves this device, and none is stored unless you ask.
page-home-screen = Before you type any names, put Pugeye on the Home Screen. Tap the browser's Share button, then Add to Home Screen, and open it from there.
page-home-screen-why = In the browser, names and scores can be erased after a week without a visit. They do not move to the Home Screen by themselves.
page-sound-on = Tap to hear me
page-no-voice = This device has no English voice of its own, so I am silent. Install one, or allow an online voice in Settings.
page-online-voice = Allow an online voice
page-online-voice-note = It is used only if this device has none. All that I say, with the children's names, then goes to that voice's maker.
page-android-voice = Android does not tell me whether its voice works online. To be sure that it does not, play with the internet off.
page-unstored = This browser is not saving the scores, so a reload would lose them. Free some space, or leave private browsing.
page-undeleted = That is not deleted: the browser still holds it, and a reload will bring it back. Reload and try again, or clear this site's data in the browser's settings.
page-front-camera = The front camera
page-back-camera = The back camera
page-take-photo = Take a photo
page-film-clip = Film a clip
page-film-elsewhere = For a clip, film with the Camera app and then choose it here. One that is filmed from this page comes out too small.
page-hearing-size = The first match after this downloads { $mb } MB from this site.
page-microphone-refused = This page may not use the microphone, so I have switched hearing off. Allow it in the browser's settings for this site.
page-hearing-failed = I could not start to listen, so I have switched hearing off. Check the microphone, the connection and the free space.
