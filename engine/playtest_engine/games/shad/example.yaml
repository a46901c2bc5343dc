# The worked example journal. It holds no figures: each patch is simulated when the example is opened.
format: 1
title: Shad
credit: >-
  Eguee proposed Shad as a furnishing puzzle for Puzzle Pirates, and listed no problems with it. This whole
  journal is ours. It comes from watching the planner bot, not people.
goal: Rotate cloth into groups, dye them, and fill every order.
by: Playtest Lab
bots: [planner]
games: 100
# No game of the planner comes near this cap. A lower one lets so few games show a change in length.
start: {label: Level 1, preset: level-1, options: {max_actions: 800}}

bugs:
  - id: sorting
    happened: >-
      Before almost every drop, the planner herds one pattern from all over the board into a single heap.
      The moves cost next to nothing beside the multiplier.
    expected: A real choice between a quick drop and a slow, big one.
    kind: balance
    severity: major
  - id: dumping
    happened: >-
      The planner drops cloth on colors that are already filled, on purpose. The new pieces bring more of
      the pattern that it is saving up, and those repay the waste several times over.
    expected: Wasting cloth is a mistake, not a strategy.
    kind: loophole
    severity: major

patches:
  - title: Every move costs a point
    label: Costly moves
    bugs: [sorting]
    options: {free_moves: 0, moves_per_point: 1}
    prediction: With moves twice as dear, long sorting stops paying and games get much shorter.
    verdict: revert
    reason: The prediction was wrong. The planner pays the higher price and sorts as much as before.
  - title: No multiplier for big groups
    label: No size bonus
    bugs: [sorting, dumping]
    options: {size_bonus: "no"}
    prediction: With nothing to save up for, games get shorter and the waste all but stops.
    verdict: revert
    reason: >-
      It works, and shows that this multiplier causes both bugs. But most of the score goes with it, and so
      does every call from Thirteen Piece to Perfect Furnishing.
  - title: Waste costs 20
    label: Costly waste
    bugs: [dumping]
    options: {waste_cost: 20}
    prediction: >-
      About one new piece in four is of the saved pattern, and each adds at most one more multiple of a
      full order. At this price dumping no longer pays, so extra pieces become rare and games get shorter.
    verdict: keep
    reason: The dumping stops and the big groups stay. Sorting is still open.

notes:
  - text: >-
      A price that stops a bot may crush a beginner, who wastes cloth by accident. Play this version with
      someone new before keeping it for good.
