
## Against the clock

clock-begins = C'est une règle maison : tu joues contre la montre. Gagne quatre os le plus vite possible.
clock-leads = Prends seulement { $count } laisses : { $dogs }.
clock-every-lead = Prends les six laisses.
clock-from-drop = Le chrono part quand les laisses tombent, et s'arrête quand tu tires.
clock-from-touch = Le chrono part quand tu touches le chien, et s'arrête quand tu tires.
clock-drop = { $player }, lâche les laisses.
clock-round = { $whole },{ $tenth } { $whole ->
    [one] seconde
   *[other] secondes
}.
clock-total = Ton temps est de { $whole },{ $tenth } { $whole ->
    [one] seconde
   *[other] secondes
}.
clock-so-far = Pour l'instant : { $whole },{ $tenth } s.
clock-ready = Lâche les laisses, puis lance le chrono.
clock-start = Partez !
alone-dog-rush = Contre la montre
alone-how-dog-rush = Gagne quatre os le plus vite possible. Combien de laisses ?
alone-level-dog-rush = { $level } laisses
