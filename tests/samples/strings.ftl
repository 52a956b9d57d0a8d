# A comment.
-fox = { $case ->
    [upper] FOX
   *[lower] fox
}
hello = Hello, [color=gold]{ $name }[/color], says the { -fox(case: "upper") }.
coins = { $count ->
    [0] No coins
    [one] One coin
   *[other] { NUMBER($count, maximumFractionDigits: 1) } coins
}
door = A door
    .locked = { door } that is locked { "\u00e9" }
