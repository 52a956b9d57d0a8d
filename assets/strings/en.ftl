## The title

keys = ←→ run    [button=jump/] jump    [button=attack/] attack    [button=dash/] dash    [button=pause/] pause
best-time = Best time { $time }
continue = Continue: { $place }, { $time }
new-game = New game
options = Options
quit = Quit

## The pause menu

paused = Paused
resume = Resume
retry = Back to the last flag
save-and-quit = Save and quit

## The ending

won = The hen is home!
result-time = Time [color=gold]{ $value }[/color]
result-best = Best [color=gold]{ $value }[/color]
result-falls = [color=gold]{ $value }[/color] { $value ->
    [one] fall
   *[other] falls
}
result-coins = [color=gold]{ $value }[/color] { $value ->
    [one] coin
   *[other] coins
}
result-gems = [color=gold]{ $value }[/color] { $value ->
    [one] gem
   *[other] gems
}
result-foes = [color=gold]{ $value }[/color] { $value ->
    [one] foe
   *[other] foes
}
result-score = Score [wave][color=gold]{ $value }[/]
play-again = Play again

## Levels and their signs

level-meadow = Bramble Meadow
level-cave = Glowcap Caves
level-castle = The Toad's Keep
sign-jump = Hold [button=jump/] to jump higher
sign-water = Foxes cannot swim
sign-sword = [button=attack/] swings the sword
sign-boar = A boar snorts before it charges
sign-climb = ↑ climbs
sign-drop = ↓ and [button=jump/] drop through planks
sign-walls = Jump from wall to wall
sign-dash = Jump, then [button=dash/] to dash
sign-dash-up = Dash any way: ↑ and [button=dash/]
sign-king = Strike the king while he is dizzy

## Saves

save-restored = A save was damaged, so the one before it is used
save-unreadable = A save could not be read
save-too-new = A save is from a later version, and is left alone
save-failed = The game could not be saved
