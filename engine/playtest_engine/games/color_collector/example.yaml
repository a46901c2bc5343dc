# The worked example journal. It holds no figures: each patch is simulated when the example is opened.
format: 1
title: Color Collector
credit: >-
  This journal is ours. The game was designed by James Riley, Alicia Rausch, Nate Gutschow and Melanie Smith;
  the forced swap that it examines is our ruling, not their rule.
goal: Trade until you hold every loop of your goal color.
by: Playtest Lab
bots: [blocker]
games: 1000
start: {label: Standard rules, preset: written}

bugs:
  - id: deadlock
    happened: >-
      Once players had guessed each other's goals, each kept back one loop that a rival needed. A forced swap
      lets the giver choose, so those loops never moved, and the game went on without end.
    expected: A table of careful players still finishes.
    kind: dead end
    severity: blocker

patches:
  - title: Take a forced loop blind
    label: Blind swaps
    bugs: [deadlock]
    options: {forced: blind}
    prediction: A kept loop can now be lost by luck, so games finish.
    verdict: revise
    reason: More games finish, but most still do not. Blind swaps break up a collection as easily as a block.
  - title: Name the color that you take
    label: Named swaps
    bugs: [deadlock]
    options: {forced: named}
    prediction: Nobody can keep a loop from a player who knows where it is, so every game finishes.
    verdict: keep
    reason: The deadlock is gone. Whether bargaining is still worth doing is a question for people to test.
