# The worked example journal. It holds no figures: each patch is simulated when the example is opened.
format: 1
title: 7 UP 7 DOWN
credit: >-
  Designed by Denisa Patron, Vivien Hung and Aubrey Garcia as a class lab. Their write-up is retold here in
  our words. The predictions, verdicts, kinds and severities are ours, as is each entry signed Playtest Lab.
goal: Be the first with an empty hand.
by: The designers
bots: [random]
start: {label: First prototype, preset: initial}

bugs:
  - id: order
    happened: Rolling to settle who plays first, second and so on confused everyone at the table.
    expected: Everyone knows when to play without asking.
    kind: unclear rule
    severity: major
  - id: peeking
    happened: Whoever played late had already seen the earlier cards, which changed the contest for highest card.
    expected: Everyone picks a card knowing as much as everyone else.
    kind: balance
    severity: major
  - id: twelve
    happened: Twelve cards each were too many.
    expected: A hand that is easy to hold and to get through.
    kind: pacing
    severity: minor
  - id: stuck
    happened: A player with no card of the rolled parity did not know what to do.
    expected: The rules say what happens to a player who cannot play.
    kind: missing rule
    severity: blocker

patches:
  - title: Everyone plays at once, face down
    label: Face-down play
    bugs: [order, peeking]
    options: {reveal: together}
    prediction: >-
      Nobody has to ask whose turn it is, and nobody gains from seeing a card first. Bots that pick at random
      never looked at those cards, so for them neither length nor any seat's wins should move.
    verdict: keep
    reason: One change removes both bugs. Confusion is something only people can test, so play this one.
  - title: Deal seven cards
    label: Seven cards
    bugs: [twelve]
    options: {hand_size: 7}
    forecast: {metric: length, direction: down, unit: round}
    prediction: With fewer cards to shed, games end several rounds sooner.
    verdict: keep
    reason: >-
      The designers' final rules deal seven, though their list of patches leaves this change out. It is the
      kind of gap that a journal kept while playing catches.
  - title: A stuck player draws a card
    label: Draw when stuck
    by: Playtest Lab
    bugs: [stuck]
    options: {stuck: draw}
    prediction: Stuck players know what to do. Games run longer, since a nearly empty hand is stuck most often.
    verdict: keep
    reason: The designers report this bug but give no patch for it. This one is ours, not theirs.
  - title: The lowest card draws one
    label: Lowest draws 1
    options: {loser_draws: 1}
    prediction: A low card now costs something, and with more cards coming back into hands, games run longer.
    verdict: keep
    reason: It is in the designers' latest rules. They name no bug that it answers.

reviews:
  - subject: Five in Hand
    enjoyed: It was enjoyable to play, and the idea felt original.
    confused: We were unsure when a player is meant to draw.
    pace: It was over too fast, because everyone hoarded cards.
