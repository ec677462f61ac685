## What the players say. Commas part the ways to say one thing, and the first is the usual one.

say-name = referee, Pugeye, Pug Eye, Puggy
say-score = score, the score
say-repeat = repeat, say again
say-pause = pause
say-resume = resume, play on
say-undo = undo
say-redo = redo
# Each line is one word, as the speech model may write it.
same-words =
    zero, 0
    one, 1, won
    two, 2, too
    three, 3
    four, 4, for
    five, 5
    six, 6
    seven, 7
    eight, 8
    nine, 9
    ten, 10
    red, read
    blue, blew
    pause, paws

## What the referee answers

say-it-again = I didn't catch that. Say it again!
name-first = To change the score, say my name first: referee, { $command }.
heard-undo = You said undo. The last call was: { $call }
heard-command = You said { $command }.

## The window

listening = Listening
listening-soon = Getting ready to listen
hearing-on = Listen to the players. No sound is stored or sent.
hearing-help = They can answer questions, and say "score", "repeat", "pause" or "referee, undo". To call the dog aloud, choose that rule with the players.
hearing-download = Download hearing ({ $mb } MB)
hearing-folder = A folder with another Whisper model
hearing-needs-model = Hearing needs its speech model first.
own-words = Teach me how a child says a word: press it, then say it.
own-word-now = Say "{ $word }" now.
own-word-known = I know that one already.
own-word-learnt = That sounded like "{ $spelling }". I will take it for "{ $word }".
own-word-taken = That sounded like "{ $other }", so I did not learn it.
own-word-unclear = I heard no one clear word. Try again.
own-words-forget = Forget the taught words
