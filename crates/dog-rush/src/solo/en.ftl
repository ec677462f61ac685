
## Against the clock

clock-begins = This is a house rule: you play against the clock. Get four bones as fast as you can.
clock-leads = Use only { $count } leads: { $dogs }.
clock-every-lead = Use all six leads.
clock-from-drop = The clock runs from each drop to your pull.
clock-from-touch = The clock runs from when you touch the dog to your pull.
clock-drop = { $player }, drop the leads.
clock-round = { $whole }.{ $tenth } seconds.
clock-total = Your time is { $whole }.{ $tenth } seconds.
clock-so-far = So far: { $whole }.{ $tenth } s.
clock-ready = Drop the leads, and then start the clock.
clock-start = Go!
alone-dog-rush = Against the clock
alone-how-dog-rush = Get four bones as fast as you can. How many leads?
alone-level-dog-rush = { $level } leads
