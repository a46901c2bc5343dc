# The worked example journal. It holds no figures: each patch is simulated when the example is opened.
format: 1
title: Five in Hand
credit: >-
  This journal is ours, not the designers'. It starts from a playtester's account of their game, in which
  everyone hoarded and play was soon over.
goal: Be the first to hold five cards.
by: Playtest Lab
bots: [hoarder]
start: {label: Standard rules, preset: recalled}

bugs:
  - id: first
    happened: When nobody plays a card, seat 1 always reaches five first. The others cannot win.
    expected: Every seat has a chance.
    kind: balance
    severity: blocker
  - id: when
    happened: Players could not tell whether everyone draws together or each on their own turn.
    expected: The rules say when to draw.
    kind: unclear rule
    severity: major
  - id: sudden
    happened: The game ended before anyone noticed that a player was close to winning.
    expected: The others get a warning, and a chance to answer it.
    kind: pacing
    severity: major

patches:
  - title: Everyone draws together
    label: Draw together
    bugs: [first, when]
    options: {draw: together}
    prediction: Seat 1 no longer gets its fifth card first, so wins even out.
    verdict: revert
    reason: Wins do even out, but only because every game among hoarders is a tie of all four.
  - title: Five cards must survive a round
    label: Survive a round
    bugs: [sudden, when]
    options: {win: survive}
    bots: [distracted]
    prediction: >-
      Each player draws on their own turn, and everyone gets one more turn to notice a full hand. Games among
      players who are only half watching run longer, and more cards are played.
    verdict: keep
    reason: Half-attentive tables now fight back. Among pure hoarders seat 1 still wins, so that bug stays open.
