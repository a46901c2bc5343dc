// A game to print and play. Strings from the rulebook are only ever placed, never evaluated.
#import "blocks.typ": *
#show: base
#let game = report
#let sans = ("DejaVu Sans", ..report.fonts, "Noto Sans CJK JP")
#let seat-colors = ("#24578f", "#b3261e", "#2e7d32", "#9a4d00", "#6a3fa0", "#00796b", "#ad1457", "#455a64").map(rgb)
// What fits on both A4 and Letter, inside what printers cannot reach.
#let (room-x, room-y) = (180mm, 240mm)

#set text(size: 11pt)
#set page(margin: 1.9cm)
#show heading: set text(size: 13pt, weight: "semibold", fill: accent)
#show heading: set block(above: 1.15em, below: 0.6em)
#show title: set text(size: 26pt, weight: "semibold")

#block(width: 100%, inset: (bottom: 9pt), stroke: (bottom: 1.2pt + accent), {
  title(words(game.title))
  block(above: 10pt, text(fill: muted)[#eyebrow("Rules", fill: accent)#h(0.8em)#words(game.credit)])
})
#for line in game.rules {
  if line.kind == "heading" { heading(words(line.text)) } else if line.kind == "bullet" {
    let marker = text(fill: accent, if line.depth == 0 [•] else [–])
    block(spacing: 0.62em, inset: (left: 0.4em + line.depth * 1.3em), grid(columns: (1em, 1fr), marker, passage(line.text)))
  } else { block(spacing: 0.9em, passage(line.text)) }
}

// `body` at the largest size, up to `size`, at which it fits.
#let fitted(width, height, size, body) = context {
  let size = size
  let sized(size) = block(width: width, text(size: size, body))
  while size > 3pt and measure(sized(size)).height > height { size *= 0.85 }
  sized(size)
}
// A size at which the longest word of `string` fits in `width`.
#let size-for(string, width, most) = calc.min(
  most, width / (0.72 * calc.clamp(calc.max(..string.split(" ").map(word => word.clusters().len())), 1, 28)),
)
#let sheet(label, body) = page(margin: 0pt, {
  set text(font: sans)
  place(center + horizon, body)
  place(top + center, dy: 5mm, text(size: 7pt, fill: muted, words(game.title + " · " + label)))
})

#let (card-x, card-y) = (60mm, 82mm)
#let card(it) = box(width: card-x, height: card-y, inset: 4mm, clip: true, {
  let color = if it.is_red { rgb("#b3261e") } else { ink }
  if it.name.clusters().len() <= 4 { place(top + left, text(size: 15pt, weight: "bold", fill: color, it.name)) }
  place(center + horizon, fitted(card-x - 8mm, card-y - 24mm, 10pt, {
    set align(center)
    let size = size-for(it.name, card-x - 8mm, if it.name.len() <= 6 { 36pt } else { 20pt })
    block(below: 1.3em, text(size: size / 10pt * 1em, weight: "bold", fill: color, words(it.name)))
    for line in it.details { block(spacing: 0.7em, words(line)) }
  }))
  place(bottom + center, fitted(card-x - 8mm, 4mm, 6.5pt, align(center, text(fill: muted, words(it.pile)))))
})
#for (n, cards) in game.cards.chunks(9).enumerate() {
  let (columns, rows) = (calc.min(cards.len(), 3), calc.ceil(cards.len() / 3))
  sheet("cards, sheet " + str(n + 1) + " · cut along the marks", box(width: columns * card-x, height: rows * card-y, {
    let mark(x, y, angle) = place(top + left, line(start: (x, y), length: 4mm, angle: angle, stroke: 0.5pt))
    for k in range(columns + 1) { for y in (-5mm, rows * card-y + 1mm) { mark(k * card-x, y, 90deg) } }
    for k in range(rows + 1) { for x in (-5mm, columns * card-x + 1mm) { mark(x, k * card-y, 0deg) } }
    grid(columns: columns, stroke: 0.2pt + rule, ..cards.map(card))
  }))
}

#let (track-side, smallest-side, largest-side) = (30mm, 18mm, 40mm)
#let grid-side = if game.grid == () { largest-side } else {
  calc.max(smallest-side, calc.min(largest-side, room-x / game.grid.first().len(), room-y / game.grid.len()))
}
#let token-side = calc.min(20mm, grid-side - 3mm)
#let token(it) = {
  let color = if it.seat == 0 { ink } else { seat-colors.at(it.seat - 1) }
  let width = token-side * 0.72
  box(circle(radius: token-side / 2, stroke: 1.6pt + color, fill: color.lighten(85%), inset: 0pt, place(
    center + horizon,
    fitted(width, width, size-for(it.name, width, 8pt), align(center, {
      set par(leading: 0.35em)
      if it.seat > 0 { text(size: 1.7em, weight: "bold", fill: color, str(it.seat)); linebreak() }
      words(it.name)
    })),
  )))
}
#for tokens in game.tokens.chunks(80) {
  sheet("tokens · the number is the seat", grid(columns: calc.min(tokens.len(), 8), gutter: 2mm, ..tokens.map(token)))
}

#let space(it, side, size, arrow: none) = if it == none { box(width: side, height: side) } else {
  box(width: side, height: side, stroke: 0.8pt + ink, inset: 1.3mm, clip: true, fill: if it.notes != () { wash }, {
    place(top + left, text(size: size, fill: muted, it.label))
    place(top + right, text(size: size, fill: muted, arrow))
    place(center + horizon, dy: size / 2, fitted(side - 3mm, side - 4mm - size, side / 30mm * 8pt, align(
      center, for note in it.notes { block(spacing: 0.7em, words(note)) },
    )))
  })
}
// A track winds down the page.
#for track in game.tracks {
  let numbered = track.spaces.enumerate()
  for (n, part) in numbered.chunks(48).enumerate() {
    let cells = part.chunks(6).enumerate().map(((r, row)) => {
      let is-back = calc.odd(r)
      let cells = row.map(((at, it)) => space(it, track-side, 11pt, arrow: {
        if at + 1 < numbered.len() { if calc.rem(at, 6) == 5 [↓] else if is-back [←] else [→] }
      }))
      cells += (none,) * (6 - row.len())
      if is-back { cells.rev() } else { cells }
    })
    sheet(track.name + if numbered.len() > 48 { ", sheet " + str(n + 1) }, grid(columns: (track-side,) * 6, ..cells.flatten()))
  }
}
// A grid too large for one page is printed in parts, to be taped together.
#if game.grid != () {
  let (across, down) = (room-x, room-y).map(room => calc.floor(room / grid-side + 0.001))
  for rows in game.grid.chunks(down) {
    for parts in array.zip(..rows.map(row => row.chunks(across))) {
      sheet("board · each space shows its row and column", grid(
        columns: parts.first().len(), ..parts.flatten().map(it => space(it, grid-side, 6pt)),
      ))
    }
  }
}
