## The title

keys = ←→ courir   [button=jump/] sauter   [button=attack/] frapper   [button=dash/] foncer   [button=pause/] pause
best-time = Meilleur temps { $time }
continue = Continuer : { $place }, { $time }
new-game = Nouvelle partie
options = Options
quit = Quitter

## The pause menu

paused = Pause
resume = Reprendre
retry = Revenir au dernier drapeau
save-and-quit = Sauvegarder et quitter

## The ending

won = La poule est rentrée !
result-time = Temps [color=gold]{ $value }[/color]
result-best = Record [color=gold]{ $value }[/color]
result-falls = [color=gold]{ $value }[/color] { $value ->
    [one] chute
   *[other] chutes
}
result-coins = [color=gold]{ $value }[/color] { $value ->
    [one] pièce
   *[other] pièces
}
result-gems = [color=gold]{ $value }[/color] { $value ->
    [one] gemme
   *[other] gemmes
}
result-foes = [color=gold]{ $value }[/color] { $value ->
    [one] ennemi
   *[other] ennemis
}
result-score = Score [wave][color=gold]{ $value }[/]
play-again = Rejouer

## Levels and their signs

level-meadow = La prairie aux ronces
level-cave = Les grottes luisantes
level-castle = Le donjon du crapaud
sign-jump = Maintiens [button=jump/] pour sauter plus haut
sign-water = Les renards ne savent pas nager
sign-sword = [button=attack/] donne un coup d'épée
sign-boar = Un sanglier grogne avant de charger
sign-climb = ↑ pour grimper
sign-drop = ↓ et [button=jump/] pour traverser les planches
sign-walls = Saute de mur en mur
sign-dash = Saute, puis [button=dash/] pour foncer
sign-dash-up = Fonce où tu veux : ↑ et [button=dash/]
sign-king = Frappe le roi quand il est étourdi

## Saves

save-restored = Sauvegarde abîmée : la précédente est utilisée
save-unreadable = Une sauvegarde est illisible
save-too-new = Une sauvegarde vient d'une version plus récente
save-failed = La partie n'a pas pu être sauvegardée

## The owl, from assets/dialogue/owl.yarn

speaker-Owl = Hibou
speaker-Fox = Renard
line-owl-hello = Hou ![pause=400/] Un renard en armure. Tu cherches la [color=gold]poule[/color] ?
line-owl-stolen = Le roi crapaud l'a emportée dans son donjon, [shake]au-delà des grottes[/shake].
line-fox-promise = Alors je la ramènerai.
line-owl-again = Encore toi, jeune chevalier ?
line-owl-ask = Que veux-tu savoir ?
line-ask-king = Comment battre le roi ?
line-owl-king = Laisse-le s'écraser au sol. Quand il est [wave]tout étourdi[/wave], frappe avec [button=attack/].
line-ask-coins = Aurais-tu une pièce ?
line-owl-gift = Prends ces cinq-là [sprite=hud:coin/]. Un hibou n'a pas de poches.
line-ask-purse = Suis-je riche ?
line-owl-poor = Pas une pièce. Regarde dans la prairie.
line-owl-rich = Tu as { $coins ->
    [one] une seule pièce
   *[other] { $coins } pièces
}. Chacune compte pour ton score.
line-ask-nothing = Rien. Au revoir !
line-owl-bye = Gare aux sangliers.
