## The class list

class = Class
class-children = Children
class-pick = Pick faces
class-groups = Groups
class-tournament = Tournament
class-game = Game
class-size = { $count ->
    [0] Nobody is in the class yet.
    [one] One child is in the class.
   *[other] { $count } children are in the class.
}
class-names = Type names, or paste a list
class-add = Add to the class
class-preview = { $count ->
    [one] One to add: { $names }
   *[other] { $count } to add: { $names }
}
child-away = { $player } (away)

## A list, before it is added

list-open = Open a CSV or Excel file
list-to-check = I will show you this list to check before anyone is added.
list-check = Check the list
list-how = Choose where the names are, and untick any row that is not a child.
list-sheet = Read
list-by-row = A child in each row
list-by-cell = A child in each cell
list-accents = If accents look wrong, save the file as "CSV UTF-8" or as an Excel workbook, and open it again.
list-name-column = Name column
list-family-column = Family name column
list-column-like = { $cell }…
list-no-column = None
list-order = First name
list-given-first = Comes first
list-family-first = Comes last
list-whole = Keep the whole name
list-add = Add these children
list-outcome = What happens
list-new = Add as { $player }
list-known = Already here: { $player }
list-left-out = Left out
list-nameless = No name in the chosen column: { $row }
list-all-known = In the class already: { $names }. Tick a row if it is another child of that name.
list-namesake = More than one row could be { $player }. Check that the new child is the one who is ticked.
list-undo = { $count ->
    [one] Undo adding one child
   *[other] Undo adding { $count } children
}
list-undone = I took them out again.
list-undone-but = I took them out again, but kept those who have changed or played since: { $names }.

## One child

child-card = About this child
child-name = Name
child-rename = Change the name
child-is-away = Away today
child-group = Group
child-face = Face
child-needs = Needs
need-touch = Plays by touch
need-guided = Hand guided by voice
need-head-start = Head start
need-detail = Narration
need-detail-usual = As for everyone
child-saying = Saying the name
child-say-as = Spell it as it sounds
child-hear = Hear it
child-record = Record the name
child-recording = Say your name now!
child-keep-recording = Keep the recording
child-drop-recording = Delete the recording
child-recording-note = A recording is kept only if the child wants it, and stays on this device.
child-heard-nothing = I heard nothing. Come closer to the microphone, and try again.
child-remove = Delete this child
child-remove-warning = This deletes { $player }, with their recording and stickers, and takes their name out of every match.

## Faces

animal-fox = fox
animal-frog = frog
animal-panda = panda
animal-pig = pig
animal-lion = lion
animal-owl = owl
animal-cat = cat
animal-rabbit = rabbit
animal-bear = bear
animal-penguin = penguin
animal-koala = koala
animal-pug = pug
hat-none = no hat
hat-party = party hat
hat-cap = cap
hat-flower = flower
hat-top = top hat
hat-bow = bow

## Playing in groups

pick-how = Pick 2 to { $most } faces: the youngest first, then clockwise.
pick-play = Play!
group-size = Children in a group
groups-make = Make groups
groups-replace = Replace the groups
groups-replace-warning = This replaces the groups that you have now with new ones.
groups-rotate = Rotate partners
group-number = Group { $number }
group-play = Play: group { $number }
group-up-next = Up next
group-none = In no group
groups-made = { $count ->
    [one] There is one group.
   *[other] There are { $count } groups.
}
groups-back = Next group

## The tournament

tournament-how = Each group plays a heat. The winners go on until they fit at one table, and that is the final.
tournament-start = Start the tournament
tournament-end = End the tournament
tournament-end-warning = This clears the table. The matches and the stickers stay.
tournament-back = To the tournament
tournament-champion = { $player } wins the tournament!
tournament-next = Next: { $fixture }, with { $players }.
fixture-heat = Heat { $number }
fixture-semi-final = Semi-final { $number }
fixture-final = The final
fixture-play = Play: { $fixture }
fixture-name-winner = Name the winner
fixture-won = { $player } won.
table-title = The table
table-read = Read it out
table-played = Played
table-wins = Wins
table-collected = Points
table-row = { $place }. { $player }. Played: { $played }. Wins: { $wins }. Points: { $collected }.

## Stickers

stickers = Stickers
stickers-new = New stickers for { $player }: { $stickers }.
sticker-to-earn = Still to earn: { $sticker }
sticker-first-match = First match
sticker-first-match-how = Play a match to its end.
sticker-winner = Winner
sticker-winner-how = Win a match.
sticker-so-close = So close
sticker-so-close-how = Finish one behind the winner.
sticker-hat-trick = Hat trick
sticker-hat-trick-how = Be right three times in a row.
sticker-sharp-eyes = Super sleuth
sticker-sharp-eyes-how = Be right every time you try in a match.
sticker-comeback = Comeback
sticker-comeback-how = Win after being two behind.
sticker-all-rounder = All-rounder
sticker-all-rounder-how = Play two different games.
sticker-regular = High five
sticker-regular-how = Play five matches.
sticker-finalist = Finalist
sticker-finalist-how = Play in a tournament's final.
sticker-champion = Champion
sticker-champion-how = Win a tournament.

## Refusals

class-no-name = I found no name there.
class-long-name = "{ $name }…" is too long: a name has at most { $most } characters. Give each child a line.
class-same-name = Another child is called { $name }. Add an initial.
class-same-id = { $name } has another child's id.
class-nobody-new = Nobody is ticked.
class-long-list = That list is too long: I read at most { $most } rows. Copy only your class's rows, and paste them.
class-not-a-list = I cannot read { $name } as a list. Save it as CSV, or as an Excel workbook (.xlsx) with no password.
class-class-full = A class holds at most { $most } children.
class-gone = That is no longer there.
class-too-few = It takes at least two children who are here today.
class-table-full = This game is for at most { $most } players.
class-tournament-on = End the tournament that is under way first.
class-too-late = That result stands, since the tournament has gone on.
class-newer = A newer release saved this class. Update Pugeye to open it.
